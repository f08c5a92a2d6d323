BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE bindings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
CREATE TABLE campaigns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	is_default BOOLEAN NOT NULL, 
	gm_users TEXT NOT NULL, 
	gm_roles TEXT NOT NULL, 
	banned TEXT NOT NULL, 
	needs_approval BOOLEAN NOT NULL, 
	chosen TEXT NOT NULL, 
	deleted_at BIGINT
);
INSERT INTO "campaigns" VALUES(1,1456074443980800024,'Main campaign',1,'[1456074443980800021]','[]','[]',0,'{"sma":{"level":2},"themes":{"tier":"Great Hero","repeats":false}}',NULL);
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	owner_id BIGINT, 
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	sheet TEXT NOT NULL, 
	condition TEXT NOT NULL, 
	saved_rolls TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	preference INTEGER NOT NULL, 
	seasoned BOOLEAN NOT NULL, 
	has_portrait BOOLEAN NOT NULL, 
	retired BOOLEAN NOT NULL, 
	note TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	deleted_at BIGINT, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES(1,1,1456074443980800022,'Vex','vex','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Great Hero","rating_limit":6,"slots":null,"rating":null,"repeats":false,"most_undetermined":null,"extra_slots":0,"raises":1},"earned":["raises","tier"],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}','{"lost":{},"unconscious":false,"severe_checks":{}}','{}',0,2,1,0,0,'',1767225600,NULL);
INSERT INTO "characters" VALUES(2,1,1456074443980800023,'Tulkoth','tulkoth','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":3,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}','{"lost":{},"unconscious":false,"severe_checks":{}}','{}',3,2,1,0,0,'',1767225600,NULL);
INSERT INTO "characters" VALUES(3,1,1456074443980800022,'Oda','oda','{"rules":"classical","version":1,"name":"Oda","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"rolled":[],"motives":{},"attributes":{"STR":3},"abilities":{}}','{"lost":{},"unconscious":false,"severe_checks":{"Mental":2,"All":1}}','{}',2,0,0,0,1,'She held the bridge.',1767225960,NULL);
INSERT INTO "characters" VALUES(4,1,1456074443980800021,'Twin (2)','twin(2)','{"rules":"classical","version":1,"name":"Twin (2)","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"rolled":[],"motives":{},"attributes":{"STR":3},"abilities":{}}','{"lost":{},"unconscious":false,"severe_checks":{"Mental":2,"All":1}}','{}',0,1,1,0,0,'',1767225960,NULL);
INSERT INTO "characters" VALUES(5,1,1456074443980800021,'Twin','twin','{"rules":"classical","version":1,"name":"Twin","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"rolled":[],"motives":{},"attributes":{"STR":3},"abilities":{}}','{"lost":{},"unconscious":false,"severe_checks":{"Mental":2,"All":1,"Physical":2}}','{}',1,2,1,0,0,'',1767225960,NULL);
CREATE TABLE contests (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	character_id INTEGER NOT NULL, 
	opponent_id INTEGER, 
	state TEXT NOT NULL, 
	status TEXT NOT NULL, 
	rolls INTEGER NOT NULL, 
	updated_at BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(opponent_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "contests" VALUES(1,1,5,NULL,'{"sides":[{"approach":{"label":"STR","modifier":3,"spheres":["Physical"],"what":"STR","fit":null},"checks":7},{"approach":{"label":"Rating","modifier":3,"spheres":[],"what":"","fit":null},"checks":0}],"effect":3,"turn":1,"loser":0,"conceded":false,"latest":[{"roller":0,"die":1,"total":0,"checks":7}]}','over',1,1767225960);
INSERT INTO "contests" VALUES(2,1,1,NULL,'{"sides":[{"approach":{"label":"Sly Rogue +4 × 3","modifier":12,"spheres":["All"],"what":"Sly Rogue","fit":null},"checks":0},{"approach":{"label":"Rating","modifier":9,"spheres":[],"what":"","fit":null},"checks":0}],"effect":1,"turn":0,"loser":null,"conceded":false,"latest":[]}','open',0,1767226020);
CREATE TABLE drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	character_id INTEGER, 
	npc BOOLEAN NOT NULL, 
	base TEXT, 
	sheet TEXT, 
	unread TEXT NOT NULL, 
	updated_at BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES(6,1,1456074443980800023,NULL,0,NULL,'{"rules":"sma","version":1,"name":"Unfinished","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":[],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{},"skills":{},"feats":{},"abilities":{},"equipment":{},"ladder":null,"swappable":{}}','{}',1767226020);
CREATE TABLE fights (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	turns TEXT NOT NULL, 
	turns_taken INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	updated_at BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "fights" VALUES(1,1,1456074443980800026,'{"combatants":[{"rank":0,"tiebreak":12,"character_id":2,"foe":null},{"rank":0,"tiebreak":1,"character_id":null,"foe":{"name":"Goblin","max_hp":9,"guard":10,"condition":{"lost":{},"unconscious":false,"severe_checks":{}}}}],"round":1,"turn":null}',0,1,1767226020);
CREATE TABLE history (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	character_id INTEGER NOT NULL, 
	user_id BIGINT, 
	at BIGINT NOT NULL, 
	what TEXT NOT NULL, 
	"before" TEXT, 
	"after" TEXT, 
	undoable BOOLEAN NOT NULL, 
	is_play BOOLEAN NOT NULL, 
	milestone_id INTEGER, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(milestone_id) REFERENCES milestones (id) ON DELETE SET NULL
);
INSERT INTO "history" VALUES(1,1,1456074443980800021,1767225600,'Created',NULL,'{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}',0,0,NULL);
INSERT INTO "history" VALUES(2,2,1456074443980800023,1767225600,'Created',NULL,'{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":1,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":[],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Blunt Weapons":2,"Unarmed":1,"Brawn":1,"Profession (fisher)":1,"Culture (tribal)":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{}}',0,0,NULL);
INSERT INTO "history" VALUES(3,1,1456074443980800021,1767225660,'Revealed Apprentice to a drunken, washed-up wizard','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}',1,0,NULL);
INSERT INTO "history" VALUES(4,1,1456074443980800022,1767225660,'Revealed Old soldier','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[]}',1,0,NULL);
INSERT INTO "history" VALUES(5,1,1456074443980800021,1767225660,'Ruled on Sly Rogue','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[]}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[]}',1,0,NULL);
INSERT INTO "history" VALUES(6,1,1456074443980800021,1767225720,'Milestone: A quiet winter','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[]}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":1},"earned":["raises"],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[]}',1,0,1);
INSERT INTO "history" VALUES(7,2,1456074443980800021,1767225780,'Milestone: The tower falls','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":1,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":[],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Blunt Weapons":2,"Unarmed":1,"Brawn":1,"Profession (fisher)":1,"Culture (tribal)":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{}}','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Blunt Weapons":2,"Unarmed":1,"Brawn":1,"Profession (fisher)":1,"Culture (tribal)":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}',1,0,2);
INSERT INTO "history" VALUES(8,1,1456074443980800021,1767225780,'Milestone: The tower falls','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":1},"earned":["raises"],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[]}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Great Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":1},"earned":["raises","tier"],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}',1,0,2);
INSERT INTO "history" VALUES(9,2,1456074443980800021,1767225840,'Approved an edit of skills','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Blunt Weapons":2,"Unarmed":1,"Brawn":1,"Profession (fisher)":1,"Culture (tribal)":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}',1,0,NULL);
INSERT INTO "history" VALUES(10,2,1456074443980800023,1767225900,'Edited description and species','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}','{"rules":"sma","version":1,"name":"Tulkoth","description":"Pink.","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"Draconian","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}',0,0,NULL);
INSERT INTO "history" VALUES(11,2,1456074443980800023,1767225900,'Undid: Edited description and species','{"rules":"sma","version":1,"name":"Tulkoth","description":"Pink.","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"Draconian","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}',0,0,NULL);
INSERT INTO "history" VALUES(12,2,1456074443980800023,1767225900,'HP 33 → 26',NULL,NULL,0,1,NULL);
INSERT INTO "history" VALUES(13,2,1456074443980800023,1767225900,'Revealed Truth: MP 21 → 17',NULL,NULL,0,1,NULL);
INSERT INTO "history" VALUES(14,2,1456074443980800023,1767225900,'Rested',NULL,NULL,0,1,NULL);
INSERT INTO "history" VALUES(15,2,1456074443980800023,1767225900,'New portrait',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(16,2,1456074443980800023,1767225900,'Removed the portrait',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(17,2,1456074443980800021,1767225960,'Milestone','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":3,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}}',1,0,3);
INSERT INTO "history" VALUES(18,3,1456074443980800023,1767225960,'Created',NULL,'{"rules":"classical","version":1,"name":"Oda","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"rolled":[],"motives":{},"attributes":{"STR":3},"abilities":{}}',0,0,NULL);
INSERT INTO "history" VALUES(19,3,1456074443980800021,1767225960,'Severe checks (Mental) set to 2',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(20,3,1456074443980800021,1767225960,'Severe checks set to 1',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(21,3,1456074443980800021,1767225960,'Given to a new player',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(22,4,1456074443980800021,1767225960,'Imported',NULL,'{"rules":"classical","version":1,"name":"Twin","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"rolled":[],"motives":{},"attributes":{"STR":3},"abilities":{}}',0,0,NULL);
INSERT INTO "history" VALUES(23,4,1456074443980800021,1767225960,'Deleted',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(24,5,1456074443980800021,1767225960,'Imported',NULL,'{"rules":"classical","version":1,"name":"Twin","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"rolled":[],"motives":{},"attributes":{"STR":3},"abilities":{}}',0,0,NULL);
INSERT INTO "history" VALUES(25,4,1456074443980800021,1767225960,'Renamed, as the name was reused','{"rules":"classical","version":1,"name":"Twin","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"rolled":[],"motives":{},"attributes":{"STR":3},"abilities":{}}','{"rules":"classical","version":1,"name":"Twin (2)","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"rolled":[],"motives":{},"attributes":{"STR":3},"abilities":{}}',0,0,NULL);
INSERT INTO "history" VALUES(26,4,1456074443980800021,1767225960,'Restored',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(27,5,1456074443980800021,1767225960,'Took 2 severe checks in a contest',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(28,3,1456074443980800022,1767225960,'Retired',NULL,NULL,0,0,NULL);
INSERT INTO "history" VALUES(29,1,1456074443980800021,1767225960,'Took up the campaign''s settings','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Great Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":1},"earned":["raises","tier"],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Great Hero","rating_limit":6,"slots":null,"rating":null,"repeats":false,"most_undetermined":null,"extra_slots":0,"raises":1},"earned":["raises","tier"],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]},"Old soldier":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}',1,0,NULL);
CREATE TABLE kept_rolls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	rolled TEXT NOT NULL, 
	character_id INTEGER, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE SET NULL
);
CREATE TABLE libraries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	library TEXT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "libraries" VALUES(1,1,'{"feats":{"Toughest":{"cost":1,"bonuses":{}}},"abilities":{},"ladders":{}}');
CREATE TABLE meta (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL
);
INSERT INTO "meta" VALUES(1,'commands of 1456074443980800000','1dad38a9886314b9e7a3795ebf81255463d80105f74dc266a3400312e0b19509');
CREATE TABLE milestones (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	character_id INTEGER, 
	title TEXT NOT NULL, 
	step TEXT NOT NULL, 
	status TEXT NOT NULL, 
	starts TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "milestones" VALUES(1,1,1,'A quiet winter','{"levels":1,"points":0,"slots":0,"small":false}','granted','{}',1767225720);
INSERT INTO "milestones" VALUES(2,1,NULL,'The tower falls','{"levels":1,"points":0,"slots":0,"small":false}','granted','{"sma":{"level":[1,2]},"themes":{"tier":["Hero","Great Hero"]}}',1767225780);
INSERT INTO "milestones" VALUES(3,1,2,'','{"levels":1,"points":0,"slots":0,"small":false}','granted','{}',1767225960);
INSERT INTO "milestones" VALUES(4,1,2,'','{"levels":1,"points":0,"slots":0,"small":false}','preview','{}',1767226020);
CREATE TABLE portraits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	character_id INTEGER NOT NULL, 
	image BLOB NOT NULL, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
CREATE TABLE requests (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	character_id INTEGER, 
	channel_id BIGINT NOT NULL, 
	change TEXT NOT NULL, 
	status TEXT NOT NULL, 
	decided_by BIGINT, 
	created_at BIGINT NOT NULL, 
	closed_at BIGINT, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "requests" VALUES(1,1,1456074443980800022,NULL,1456074443980800026,'{"kind":"arrival","belongings":{"sheet":{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]},"condition":{"lost":{},"unconscious":false,"severe_checks":{}},"saved_rolls":{},"retired":false,"note":"","portrait":""},"imported":false,"reasons":["New characters need approval here."]}','approved',1456074443980800021,1767225600,1767225600);
INSERT INTO "requests" VALUES(2,1,1456074443980800022,1,1456074443980800026,'{"kind":"reveal","theme":"Apprentice to a drunken, washed-up wizard","rating":3,"story":"I know these runes.","first_wording":"","rolled":false}','approved',1456074443980800021,1767225660,1767225660);
INSERT INTO "requests" VALUES(3,1,1456074443980800022,1,1456074443980800026,'{"kind":"reveal","theme":"Old soldier","rating":3,"story":"The seal is mine.","first_wording":"Spy","rolled":false}','approved',1456074443980800021,1767225660,1767225660);
INSERT INTO "requests" VALUES(4,1,1456074443980800022,1,1456074443980800026,'{"kind":"ruling","theme":"Sly Rogue","covers":"locks","first_wording":""}','approved',1456074443980800021,1767225660,1767225660);
INSERT INTO "requests" VALUES(5,1,1456074443980800023,2,1456074443980800026,'{"kind":"edit","base":{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Blunt Weapons":2,"Unarmed":1,"Brawn":1,"Profession (fisher)":1,"Culture (tribal)":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}},"proposed":{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{},"abilities":{"Revealed Truth":4},"equipment":{},"ladder":null,"swappable":{"Revealed Truth":4}},"reasons":["It removes Blunt Weapons.","It removes Unarmed.","It removes Profession (fisher).","It removes Culture (tribal)."],"undoes":null}','approved',1456074443980800021,1767225840,1767225840);
INSERT INTO "requests" VALUES(6,1,1456074443980800023,2,1456074443980800026,'{"kind":"level-up","step":{"levels":1,"points":0,"slots":0,"small":false}}','approved',1456074443980800021,1767225960,1767225960);
INSERT INTO "requests" VALUES(7,1,1456074443980800022,1,1456074443980800026,'{"kind":"reveal","theme":"Heir to the throne","rating":4,"story":"Look at the birthmark.","first_wording":"","rolled":false}','open',NULL,1767226020,NULL);
INSERT INTO "requests" VALUES(8,1,1456074443980800022,1,1456074443980800026,'{"kind":"ruling","theme":"Sly Rogue","covers":"tumbling","first_wording":"acrobatics"}','countered',1456074443980800021,1767226020,NULL);
CREATE INDEX ix_campaigns_guild_id ON campaigns (guild_id);
CREATE UNIQUE INDEX ix_meta_key ON meta ("key");
CREATE INDEX ix_bindings_campaign_id ON bindings (campaign_id);
CREATE UNIQUE INDEX ix_bindings_channel_id ON bindings (channel_id);
CREATE INDEX ix_characters_campaign_id ON characters (campaign_id);
CREATE UNIQUE INDEX ix_characters_campaign_id_key ON characters (campaign_id, "key") WHERE deleted_at IS NULL;
CREATE INDEX ix_characters_campaign_id_owner_id_preference ON characters (campaign_id, owner_id, preference);
CREATE INDEX ix_characters_owner_id ON characters (owner_id);
CREATE INDEX ix_fights_campaign_id ON fights (campaign_id);
CREATE INDEX ix_libraries_campaign_id ON libraries (campaign_id);
CREATE INDEX ix_contests_campaign_id ON contests (campaign_id);
CREATE INDEX ix_contests_character_id ON contests (character_id);
CREATE INDEX ix_contests_opponent_id ON contests (opponent_id);
CREATE INDEX ix_drafts_campaign_id ON drafts (campaign_id);
CREATE INDEX ix_drafts_character_id ON drafts (character_id);
CREATE INDEX ix_drafts_user_id ON drafts (user_id);
CREATE INDEX ix_kept_rolls_campaign_id ON kept_rolls (campaign_id);
CREATE INDEX ix_kept_rolls_character_id ON kept_rolls (character_id);
CREATE INDEX ix_kept_rolls_user_id ON kept_rolls (user_id);
CREATE INDEX ix_milestones_campaign_id ON milestones (campaign_id);
CREATE INDEX ix_milestones_character_id ON milestones (character_id);
CREATE INDEX ix_portraits_character_id ON portraits (character_id);
CREATE INDEX ix_requests_campaign_id ON requests (campaign_id);
CREATE INDEX ix_requests_campaign_id_closed_at ON requests (campaign_id, closed_at);
CREATE INDEX ix_requests_character_id ON requests (character_id);
CREATE INDEX ix_requests_decided_by ON requests (decided_by);
CREATE INDEX ix_requests_user_id ON requests (user_id);
CREATE INDEX ix_history_character_id ON history (character_id);
CREATE INDEX ix_history_is_play_at ON history (is_play, at);
CREATE INDEX ix_history_milestone_id ON history (milestone_id);
CREATE INDEX ix_history_user_id ON history (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('meta',1);
INSERT INTO "sqlite_sequence" VALUES('campaigns',1);
INSERT INTO "sqlite_sequence" VALUES('libraries',1);
INSERT INTO "sqlite_sequence" VALUES('drafts',6);
INSERT INTO "sqlite_sequence" VALUES('requests',8);
INSERT INTO "sqlite_sequence" VALUES('characters',5);
INSERT INTO "sqlite_sequence" VALUES('history',29);
INSERT INTO "sqlite_sequence" VALUES('milestones',4);
INSERT INTO "sqlite_sequence" VALUES('portraits',1);
INSERT INTO "sqlite_sequence" VALUES('contests',2);
INSERT INTO "sqlite_sequence" VALUES('fights',1);
COMMIT;
