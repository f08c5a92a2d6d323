BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE attacks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	outcome TEXT NOT NULL, 
	undone BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "attacks" VALUES(1,1,1456074443980800032,'{"version":1,"attacker":{"key":6,"name":"Tulkoth","is_secret":false},"action":"Unarmed","effect":{"description":"","helps":false,"several":false,"traits":["STR","Unarmed"],"bonus":0,"defence":"","amount":"1d4 + STR","condition":null},"mana":null,"amount":{"total":7,"faces":[4],"terms":"d4 + STR [+3]"},"blows":[{"target":{"key":-955805458,"name":"Goblin 1","is_secret":true},"roll":{"total":20,"faces":[16],"terms":"d20 + STR [+3] + Unarmed [+1]"},"defence":"Armour","needed":10,"hp":{"before":["HP",10,10,2],"after":["HP",3,10,2]},"replaced":null}],"fight_id":1,"turns_taken":0,"felled_the_last_foe":false}',0,1767225600);
CREATE TABLE attempts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	call_id INTEGER NOT NULL, 
	character_id INTEGER NOT NULL, 
	showing TEXT NOT NULL, 
	taken_back TEXT, 
	message_id BIGINT, 
	at BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(call_id) REFERENCES calls (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "attempts" VALUES(1,1,1,6,'{"outcome":"Failure","succeeded":false,"total":3,"against":20,"faces":[3],"traits":[],"extras":{"bonus":0,"dice":"","edge":null}}',NULL,NULL,1767225600);
CREATE TABLE bindings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "bindings" VALUES(1,2,1456074443980800035);
CREATE TABLE calls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	character_id INTEGER, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	what TEXT NOT NULL, 
	opposition TEXT NOT NULL, 
	by_gm BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "calls" VALUES(1,1,NULL,1456074443980800032,1456074443989188619,'Hold the gate','{"value":null,"game":"","word":"Hard","label":"hard","secret":false}',1,1767225600);
CREATE TABLE campaigns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	is_default BOOLEAN NOT NULL, 
	gm_users TEXT NOT NULL, 
	gm_roles TEXT NOT NULL, 
	banned TEXT NOT NULL, 
	needs_approval BOOLEAN NOT NULL, 
	setting_overrides TEXT NOT NULL, 
	deleted_at BIGINT
, member_names TEXT DEFAULT '{}' NOT NULL, thread_parents TEXT DEFAULT '{}' NOT NULL, staging TEXT);
INSERT INTO "campaigns" VALUES(1,1456074443980800030,'Main campaign',1,'[1456074443980800027]','[]','[]',1,'{"themes":{"tier":"Great Hero"},"theme-points":{"tier":"Great Hero"},"classical":{"tier":"Great Hero"},"sma":{"level":2,"rolled_attributes":true}}',NULL,'{"1456074443980800027":"GM","1456074443980800028":"Ann","1456074443980800029":"Bob"}','{}',NULL);
INSERT INTO "campaigns" VALUES(2,1456074443980800030,'North',0,'[]','[]','[]',0,'{}',NULL,'{}','{}',NULL);
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	owner_id BIGINT, 
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	sheet TEXT NOT NULL, 
	play_state TEXT NOT NULL, 
	saved_rolls TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	active_order INTEGER NOT NULL, 
	grace_ended BOOLEAN NOT NULL, 
	has_portrait BOOLEAN NOT NULL, 
	retired BOOLEAN NOT NULL, 
	note TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	deleted_at BIGINT, revealed TEXT DEFAULT '[]' NOT NULL, waiting_reveals INTEGER DEFAULT '0' NOT NULL, retired_by_gm BOOLEAN DEFAULT 0 NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES(1,1,1456074443980800028,'Marcus','marcus','{"rules":"theme-points","version":1,"name":"Marcus","description":"","npc":false,"settings":{"tier":"Great Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"most_undetermined":null},"earned":["tier"],"unearned":{},"rolled":[],"motives":{},"themes":{"Ex-Gladiator":{"taken":1,"raised":3,"covers":[]},"Spy":{"taken":1,"raised":3,"covers":[]}},"undetermined":[3]}','{"version":1,"lost":{},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}}','{}',0,1,1,0,0,'',1767225600,NULL,'[]',0,0);
INSERT INTO "characters" VALUES(2,1,1456074443980800028,'Ōda 🗡️','oda🗡','{"rules":"classical","version":1,"name":"Ōda 🗡️","description":"","npc":false,"settings":{"tier":"Great Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":["tier"],"unearned":{},"rolled":[],"motives":{},"attributes":{"STR":3,"DEX":3,"WIL":-2},"abilities":{"Swordplay":3}}','{"version":1,"lost":{},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}}','{}',0,2,1,0,0,'',1767225600,NULL,'[]',0,0);
INSERT INTO "characters" VALUES(3,1,1456074443980800028,'Old Tom','oldtom','{"rules":"themes","version":1,"name":"Old Tom","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}','{"version":1,"lost":{},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}}','{}',0,3,0,0,1,'He held the bridge.',1767225600,NULL,'[]',0,0);
INSERT INTO "characters" VALUES(4,1,1456074443980800028,'Mistake','mistake','{"rules":"themes","version":1,"name":"Mistake","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}','{"version":1,"lost":{},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}}','{}',0,4,0,0,0,'',1767225600,1767225600,'[]',0,0);
INSERT INTO "characters" VALUES(5,1,1456074443980800028,'Vex','vex','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Great Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":["tier"],"unearned":{},"rolled":[],"motives":{"Greed":2},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}','{"version":1,"lost":{},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}}','{}',0,5,1,0,0,'',1767225600,NULL,'["Apprentice to a drunken, washed-up wizard"]',1,0);
INSERT INTO "characters" VALUES(6,1,1456074443980800029,'Tulkoth','tulkoth','{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"unearned":{},"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Blunt Weapons":2,"Unarmed":1,"Brawn":1,"Profession (fisher)":1,"Culture (tribal)":1},"feats":{"Tough":{"cost":2,"bonuses":{"HP":4}}},"abilities":{"Fire Breath":4},"equipment":{},"ladder":null,"swappable":{"Fire Breath":4},"effects":{"feats":{},"abilities":{},"equipment":{}}}','{"version":1,"lost":{"HP":7},"unconscious":false,"severe_checks":{},"conditions":[{"name":"Dazed","modifier":0,"defence":"","rounds":2,"is_new":false,"is_chosen":false,"attack_id":null}],"loot":{"Torch":{"count":3,"description":""}}}','{"Heave":"STR + Brawn"}',3,1,1,1,0,'',1767225600,NULL,'[]',0,0);
INSERT INTO "characters" VALUES(7,1,NULL,'The Duke','theduke','{"rules":"themes","version":1,"name":"The Duke","description":"","npc":true,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}','{"version":1,"lost":{},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}}','{}',0,1,0,0,0,'',1767225600,NULL,'[]',0,0);
CREATE TABLE chronicle (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	character_id INTEGER, 
	party TEXT NOT NULL, 
	event TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	told_by BIGINT, 
	channel_id BIGINT, 
	message_id BIGINT, 
	entry_id INTEGER, 
	milestone_id INTEGER, 
	struck BOOLEAN NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(entry_id) REFERENCES history (id) ON DELETE CASCADE, 
	FOREIGN KEY(milestone_id) REFERENCES milestones (id) ON DELETE CASCADE
);
INSERT INTO "chronicle" VALUES(1,1,1,'[]','{"version":1,"kind":"arrived","imported":false}',1767225600,1456074443980800028,1456074443980800032,1456074443980800041,NULL,NULL,0);
INSERT INTO "chronicle" VALUES(2,1,2,'[]','{"version":1,"kind":"arrived","imported":false}',1767225600,1456074443980800028,1456074443980800032,1456074443980800043,NULL,NULL,0);
INSERT INTO "chronicle" VALUES(3,1,3,'[]','{"version":1,"kind":"arrived","imported":false}',1767225600,1456074443980800028,1456074443980800032,1456074443980800045,NULL,NULL,0);
INSERT INTO "chronicle" VALUES(4,1,3,'[]','{"version":1,"kind":"retired","note":"He held the bridge."}',1767225600,1456074443980800028,1456074443980800032,1456074443980800047,NULL,NULL,0);
INSERT INTO "chronicle" VALUES(5,1,4,'[]','{"version":1,"kind":"arrived","imported":false}',1767225600,1456074443980800028,1456074443980800032,1456074443980800049,NULL,NULL,0);
INSERT INTO "chronicle" VALUES(6,1,5,'[]','{"version":1,"kind":"arrived","imported":false}',1767225600,1456074443980800028,1456074443980800032,1456074443980800055,NULL,NULL,0);
INSERT INTO "chronicle" VALUES(7,1,6,'[]','{"version":1,"kind":"arrived","imported":false}',1767225600,1456074443980800029,1456074443980800032,1456074443980800057,NULL,NULL,0);
INSERT INTO "chronicle" VALUES(8,1,5,'[]','{"version":1,"kind":"revealed","theme":"Apprentice to a drunken, washed-up wizard","story":"I know these."}',1767225600,1456074443980800028,1456074443980800032,1456074443980800065,11,NULL,0);
INSERT INTO "chronicle" VALUES(9,1,5,'[]','{"version":1,"kind":"ruled","theme":"Sly Rogue","covers":"locks","partly":false}',1767225600,1456074443980800028,1456074443980800032,1456074443980800070,12,NULL,0);
INSERT INTO "chronicle" VALUES(10,1,NULL,'[1,2,6,5]','{"version":1,"kind":"milestone","title":"The tower falls","step":{"levels":1,"points":0,"slots":0,"small":false}}',1767225600,1456074443980800027,1456074443980800032,1456074443989188608,NULL,1,0);
INSERT INTO "chronicle" VALUES(11,1,5,'[]','{"version":1,"kind":"contested","won":true,"against":[],"stakes":""}',1767225600,1456074443980800028,1456074443980800032,1456074443989188616,NULL,NULL,0);
CREATE TABLE contestants (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	contest_id INTEGER NOT NULL, 
	character_id INTEGER NOT NULL, 
	side INTEGER NOT NULL, 
	standing BOOLEAN NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(contest_id) REFERENCES contests (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "contestants" VALUES(1,1,1,5,0,0);
CREATE TABLE contests (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	character_id INTEGER NOT NULL, 
	opponent_id INTEGER, 
	state TEXT NOT NULL, 
	status TEXT NOT NULL, 
	rolls INTEGER NOT NULL, 
	updated_at BIGINT NOT NULL, stakes TEXT DEFAULT '' NOT NULL, stakes_channel_id BIGINT, channel_id BIGINT, message_id BIGINT, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(opponent_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "contests" VALUES(1,1,5,NULL,'{"sides":[{"approach":{"label":"Sly Rogue +4 × 3","modifier":12,"spheres":["All"],"what":"Sly Rogue","fit":null},"checks":0,"is_out":false},{"approach":{"label":"Rating","modifier":9,"spheres":[],"what":"","fit":null},"checks":3,"is_out":true}],"effect":1,"turn":0,"lone":1,"facing":0,"beaten":null,"is_retaking":false,"loser":1,"conceded":false,"latest":[{"roller":0,"die":10,"total":13,"checks":3,"against":1,"is_retaken":false}]}','over',1,1767225600,'',1456074443980800032,1456074443980800032,1456074443989188616);
CREATE TABLE drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	character_id INTEGER, 
	npc BOOLEAN NOT NULL, 
	base TEXT, 
	sheet TEXT, 
	unused_answers TEXT NOT NULL, 
	updated_at BIGINT NOT NULL, closed_at BIGINT, outcome TEXT, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES(1,1,1456074443980800028,NULL,0,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":1,"entry_id":null,"request_id":null}');
INSERT INTO "drafts" VALUES(2,1,1456074443980800028,NULL,0,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":2,"entry_id":null,"request_id":null}');
INSERT INTO "drafts" VALUES(3,1,1456074443980800028,NULL,0,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":3,"entry_id":null,"request_id":null}');
INSERT INTO "drafts" VALUES(4,1,1456074443980800028,NULL,0,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":4,"entry_id":null,"request_id":null}');
INSERT INTO "drafts" VALUES(5,1,1456074443980800028,NULL,0,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":5,"entry_id":null,"request_id":null}');
INSERT INTO "drafts" VALUES(6,1,1456074443980800029,NULL,0,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":6,"entry_id":null,"request_id":null}');
INSERT INTO "drafts" VALUES(7,1,1456074443980800027,NULL,1,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":7,"entry_id":null,"request_id":null}');
INSERT INTO "drafts" VALUES(8,1,1456074443980800029,6,0,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":null,"entry_id":null,"request_id":6}');
INSERT INTO "drafts" VALUES(9,1,1456074443980800029,NULL,0,NULL,NULL,'{}',1767225600,1767225600,'{"character_id":null,"entry_id":null,"request_id":8}');
INSERT INTO "drafts" VALUES(10,1,1456074443980800029,NULL,0,NULL,'{"rules":"sma","version":1,"name":"Unfinished","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":true,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":[],"unearned":{},"rolled":[1,1,1,1,-1,-1,-2,-2],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{},"skills":{},"feats":{},"abilities":{},"equipment":{},"ladder":null,"swappable":{},"effects":{"feats":{},"abilities":{},"equipment":{}}}','{"skills":{"text":"Swordplay - 3","why":"Is “Swordplay - 3” plus or minus? Write Swordplay +3 or Swordplay -3."}}',1767225600,NULL,NULL);
CREATE TABLE fights (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	turns TEXT NOT NULL, 
	turns_taken INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	updated_at BIGINT NOT NULL, message_id BIGINT, ended BOOLEAN DEFAULT 0 NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "fights" VALUES(1,1,1456074443980800032,'{"combatants":[{"rank":0,"tiebreak":262,"character_id":6,"foe":null,"lapsed":[]},{"rank":0,"tiebreak":121,"character_id":null,"foe":{"name":"Goblin 1","max_hp":10,"guard":10,"bloodied_below":2,"play_state":{"version":1,"lost":{"HP":7},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}},"copy_of":null,"attack":null,"serial":1},"lapsed":[]},{"rank":0,"tiebreak":121,"character_id":null,"foe":{"name":"Goblin 2","max_hp":10,"guard":10,"bloodied_below":2,"play_state":{"version":1,"lost":{},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}},"copy_of":null,"attack":null,"serial":1},"lapsed":[]}],"round":1,"turn":null}',0,3,1767225600,1456074443989188626,0);
CREATE TABLE history (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	character_id INTEGER NOT NULL, 
	asked_by BIGINT, 
	at BIGINT NOT NULL, 
	event TEXT NOT NULL, 
	"before" TEXT, 
	"after" TEXT, 
	undoable BOOLEAN NOT NULL, 
	is_play BOOLEAN NOT NULL, 
	milestone_id INTEGER, approved_by BIGINT, given_to BIGINT, channel_id BIGINT, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(milestone_id) REFERENCES milestones (id) ON DELETE SET NULL
);
INSERT INTO "history" VALUES(1,1,1456074443980800028,1767225600,'{"version":1,"kind":"arrived","imported":false}',NULL,'{"rules":"theme-points","version":1,"name":"Marcus","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"most_undetermined":null},"earned":[],"unearned":{},"rolled":[],"motives":{},"themes":{"Ex-Gladiator":{"taken":1,"raised":3,"covers":[]},"Spy":{"taken":1,"raised":3,"covers":[]}},"undetermined":[3]}',0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(2,2,1456074443980800028,1767225600,'{"version":1,"kind":"arrived","imported":false}',NULL,'{"rules":"classical","version":1,"name":"Ōda 🗡️","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":[],"unearned":{},"rolled":[],"motives":{},"attributes":{"STR":3,"DEX":3,"WIL":-2},"abilities":{"Swordplay":3}}',0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(3,3,1456074443980800028,1767225600,'{"version":1,"kind":"arrived","imported":false}',NULL,'{"rules":"themes","version":1,"name":"Old Tom","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}',0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(4,3,1456074443980800028,1767225600,'{"version":1,"kind":"retired","note":"He held the bridge."}',NULL,NULL,0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(5,4,1456074443980800028,1767225600,'{"version":1,"kind":"arrived","imported":false}',NULL,'{"rules":"themes","version":1,"name":"Mistake","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}',0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(6,4,1456074443980800028,1767225600,'{"version":1,"kind":"deleted"}',NULL,NULL,0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(7,5,1456074443980800028,1767225600,'{"version":1,"kind":"arrived","imported":false}',NULL,'{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{"Greed":2},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}',0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(8,6,1456074443980800029,1767225600,'{"version":1,"kind":"arrived","imported":false}',NULL,'{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":1,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":[],"unearned":{},"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Blunt Weapons":2,"Unarmed":1,"Brawn":1,"Profession (fisher)":1,"Culture (tribal)":1},"feats":{"Tough":{"cost":2,"bonuses":{"HP":4}}},"abilities":{"Fire Breath":4},"equipment":{},"ladder":null,"swappable":{},"effects":{"feats":{},"abilities":{},"equipment":{}}}',0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(9,7,1456074443980800027,1767225600,'{"version":1,"kind":"arrived","imported":false}',NULL,'{"rules":"themes","version":1,"name":"The Duke","description":"","npc":true,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}',0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(10,6,1456074443980800029,1767225600,'{"version":1,"kind":"portrait","removed":false}',NULL,NULL,0,0,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(11,5,1456074443980800028,1767225600,'{"version":1,"kind":"revealed","theme":"Apprentice to a drunken, washed-up wizard","story":"I know these."}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{"Greed":2},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0]}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{"Greed":2},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}',1,0,NULL,1456074443980800027,NULL,1456074443980800032);
INSERT INTO "history" VALUES(12,5,1456074443980800028,1767225600,'{"version":1,"kind":"ruled","theme":"Sly Rogue","covers":"locks","partly":false}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{"Greed":2},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":[]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}','{"rules":"themes","version":1,"name":"Vex","description":"","npc":false,"settings":{"tier":"Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{"Greed":2},"themes":{"Sly Rogue":{"taken":1,"raised":0,"covers":["locks"]},"Apprentice to a drunken, washed-up wizard":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0]}',1,0,NULL,1456074443980800027,NULL,1456074443980800032);
INSERT INTO "history" VALUES(13,1,1456074443980800027,1767225600,'{"version":1,"kind":"milestone","title":"The tower falls","step":{"levels":1,"points":0,"slots":0,"small":false}}','{"changes":{}}','{"changes":{"settings":{"tier":"Great Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"most_undetermined":null},"earned":["tier"]},"copies":{}}',1,0,1,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(14,2,1456074443980800027,1767225600,'{"version":1,"kind":"milestone","title":"The tower falls","step":{"levels":1,"points":0,"slots":0,"small":false}}','{"changes":{}}','{"changes":{"settings":{"tier":"Great Hero","rating_limit":6,"pool":null,"straight_numbers":false,"extra_points":0,"refund_cap":null,"attributes":[]},"earned":["tier"]},"copies":{}}',1,0,1,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(15,6,1456074443980800027,1767225600,'{"version":1,"kind":"milestone","title":"The tower falls","step":{"levels":1,"points":0,"slots":0,"small":false}}','{"changes":{}}','{"changes":{"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"]},"copies":{"swappable":"abilities"}}',1,0,1,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(16,5,1456074443980800027,1767225600,'{"version":1,"kind":"milestone","title":"The tower falls","step":{"levels":1,"points":0,"slots":0,"small":false}}','{"changes":{}}','{"changes":{"settings":{"tier":"Great Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":["tier"],"undetermined":[0,0]},"copies":{}}',1,0,1,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(17,6,1456074443980800029,1767225600,'{"version":1,"kind":"pool","pool":"HP","before":37,"after":30,"ability":""}',NULL,NULL,0,1,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(18,6,1456074443980800029,1767225600,'{"version":1,"kind":"loot","deed":"added","item":"Torch","count":3,"other":""}',NULL,NULL,0,1,NULL,NULL,NULL,1456074443980800032);
INSERT INTO "history" VALUES(19,6,1456074443980800027,1767225600,'{"version":1,"kind":"conditions","conditions":["Dazed (2 rounds)"]}',NULL,NULL,0,1,NULL,NULL,NULL,1456074443980800032);
CREATE TABLE kept_rolls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	rolled TEXT NOT NULL, 
	character_id INTEGER, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE SET NULL
);
INSERT INTO "kept_rolls" VALUES(1,1,1456074443980800029,'[1,1,1,1,-1,-1,-2,-2]',NULL);
CREATE TABLE libraries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	library TEXT NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "libraries" VALUES(1,1,'{"version":1,"feats":{"Tough":{"cost":2,"bonuses":{"HP":4}}},"abilities":{},"equipment":{},"ladders":{},"effects":{"feats":{},"abilities":{},"equipment":{}}}');
CREATE TABLE meta (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL
);
INSERT INTO "meta" VALUES(1,'commands of 1456074443980800000','2107b582cc14e06880746aebd868db10efde58104cbbe1b0e2fa0bea671067af');
INSERT INTO "meta" VALUES(2,'written by','0002');
CREATE TABLE milestones (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	character_id INTEGER, 
	title TEXT NOT NULL, 
	step TEXT NOT NULL, 
	status TEXT NOT NULL, 
	raised_defaults TEXT NOT NULL, 
	created_at BIGINT NOT NULL, message_id BIGINT, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "milestones" VALUES(1,1,NULL,'The tower falls','{"levels":1,"points":0,"slots":0,"small":false}','granted','{"themes":{"tier":["Hero","Great Hero"]},"theme-points":{"tier":["Hero","Great Hero"]},"classical":{"tier":["Hero","Great Hero"]},"sma":{"level":[1,2]}}',1767225600,1456074443989188608);
INSERT INTO "milestones" VALUES(2,1,1,'','{"levels":1,"points":0,"slots":0,"small":false}','preview','{}',1767225600,NULL);
CREATE TABLE portraits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	character_id INTEGER NOT NULL, 
	image BLOB NOT NULL, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "portraits" VALUES(1,6,X'524946463A00000057454250565038202E000000B001009D012A0800080001001C25A00274BA0005D40000FEF1958FEE0CCFABB1C3FFBBCDFFDBCDFFDBCDFEFC8000');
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
	closed_at BIGINT, message_id BIGINT, why_declined TEXT DEFAULT '' NOT NULL, player_untold BOOLEAN DEFAULT 0 NOT NULL, 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "requests" VALUES(1,1,1456074443980800028,5,1456074443980800032,'{"version":1,"kind":"reveal","first_wording":"","theme":"Apprentice to a drunken, washed-up wizard","stake":null,"rolled":false,"attempt_id":0,"contest_id":0,"rating":3,"story":"I know these.","secret":false}','approved',1456074443980800027,1767225600,1767225600,1456074443980800065,'',0);
INSERT INTO "requests" VALUES(2,1,1456074443980800028,5,1456074443980800032,'{"version":1,"kind":"ruling","first_wording":"","theme":"Sly Rogue","stake":null,"rolled":false,"attempt_id":0,"contest_id":0,"covers":"locks","partly":false}','approved',1456074443980800027,1767225600,1767225600,1456074443980800070,'',0);
INSERT INTO "requests" VALUES(3,1,1456074443980800028,5,1456074443980800032,'{"version":1,"kind":"reveal","first_wording":"","theme":"Dragon","stake":null,"rolled":false,"attempt_id":0,"contest_id":0,"rating":3,"story":"","secret":false}','declined',1456074443980800027,1767225600,1767225600,1456074443980800075,'',0);
INSERT INTO "requests" VALUES(4,1,1456074443980800028,5,1456074443980800032,'{"version":1,"kind":"reveal","first_wording":"","theme":"Heir to the throne","stake":null,"rolled":false,"attempt_id":0,"contest_id":0,"rating":4,"story":"","secret":false}','open',NULL,1767225600,NULL,1456074443989188636,'',0);
INSERT INTO "requests" VALUES(5,1,1456074443980800028,5,1456074443980800032,'{"version":1,"kind":"ruling","first_wording":"","theme":"Sly Rogue","stake":null,"rolled":false,"attempt_id":0,"contest_id":0,"covers":"acrobatics","partly":false}','open',NULL,1767225600,NULL,1456074443989188639,'',0);
INSERT INTO "requests" VALUES(6,1,1456074443980800029,6,1456074443980800032,'{"version":1,"kind":"edit","base":{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"unearned":{},"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Blunt Weapons":2,"Unarmed":1,"Brawn":1,"Profession (fisher)":1,"Culture (tribal)":1},"feats":{"Tough":{"cost":2,"bonuses":{"HP":4}}},"abilities":{"Fire Breath":4},"equipment":{},"ladder":null,"swappable":{"Fire Breath":4},"effects":{"feats":{},"abilities":{},"equipment":{}}},"proposed":{"rules":"sma","version":1,"name":"Tulkoth","description":"","npc":false,"settings":{"level":2,"two_at_three":false,"positives_to_eight":false,"rolled_attributes":false,"checklist_gains":false,"theme_slots":0,"theme_rating":1,"extra_slots":0},"earned":["level"],"unearned":{},"rolled":[],"themes":{},"undetermined":[],"species":"","background":"","appearance":"","attributes":{"AGI":1,"END":1,"SIZ":2,"STR":3,"CHA":-1,"INT":-1,"PER":1,"WIL":-2},"skills":{"Brawn":1},"feats":{"Tough":{"cost":2,"bonuses":{"HP":4}}},"abilities":{"Fire Breath":4},"equipment":{},"ladder":null,"swappable":{"Fire Breath":4},"effects":{"feats":{},"abilities":{},"equipment":{}}},"reasons":["It removes Blunt Weapons.","It removes Unarmed.","It removes Profession (fisher).","It removes Culture (tribal)."],"undoes":null,"redoes":null,"saved":[]}','open',NULL,1767225600,NULL,1456074443989188646,'',0);
INSERT INTO "requests" VALUES(7,1,1456074443980800029,6,1456074443980800032,'{"version":1,"kind":"level-up","step":{"levels":1,"points":0,"slots":0,"small":false},"title":""}','open',NULL,1767225600,NULL,1456074443989188651,'',0);
INSERT INTO "requests" VALUES(8,1,1456074443980800029,NULL,1456074443980800032,'{"version":2,"kind":"arrival","character":{"sheet":{"rules":"themes","version":1,"name":"Newcomer","description":"","npc":false,"settings":{"tier":"Great Hero","rating_limit":6,"slots":null,"rating":null,"repeats":true,"most_undetermined":null,"extra_slots":0,"raises":0},"earned":[],"unearned":{},"rolled":[],"motives":{},"themes":{"Bard":{"taken":1,"raised":0,"covers":[]}},"undetermined":[0,0,0]},"condition":{"version":1,"lost":{},"unconscious":false,"severe_checks":{},"conditions":[],"loot":{}},"saved_rolls":{},"retired":false,"note":"","stories":{},"portrait":""},"imported":false,"reasons":["New characters need approval here."]}','open',NULL,1767225600,NULL,1456074443989188657,'',0);
CREATE INDEX ix_campaigns_guild_id ON campaigns (guild_id);
CREATE UNIQUE INDEX ix_meta_key ON meta ("key");
CREATE INDEX ix_bindings_campaign_id ON bindings (campaign_id);
CREATE UNIQUE INDEX ix_bindings_channel_id ON bindings (channel_id);
CREATE INDEX ix_characters_campaign_id ON characters (campaign_id);
CREATE UNIQUE INDEX ix_characters_campaign_id_key ON characters (campaign_id, "key") WHERE deleted_at IS NULL;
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
CREATE INDEX ix_requests_decided_by ON requests (decided_by) WHERE decided_by IS NOT NULL;
CREATE INDEX ix_requests_user_id ON requests (user_id);
CREATE INDEX ix_history_character_id ON history (character_id);
CREATE INDEX ix_history_at ON history (at) WHERE is_play = 1;
CREATE INDEX ix_history_milestone_id ON history (milestone_id) WHERE milestone_id IS NOT NULL;
CREATE INDEX ix_attacks_created_at ON attacks (created_at);
CREATE INDEX ix_attacks_campaign_id ON attacks (campaign_id);
CREATE INDEX ix_chronicle_character_id ON chronicle (character_id);
CREATE INDEX ix_chronicle_milestone_id ON chronicle (milestone_id) WHERE milestone_id IS NOT NULL;
CREATE INDEX ix_chronicle_entry_id ON chronicle (entry_id);
CREATE INDEX ix_chronicle_campaign_id ON chronicle (campaign_id);
CREATE INDEX ix_chronicle_told_by ON chronicle (told_by);
CREATE INDEX ix_contestants_contest_id ON contestants (contest_id);
CREATE INDEX ix_contestants_character_id ON contestants (character_id);
CREATE INDEX ix_contestants_campaign_id ON contestants (campaign_id);
CREATE INDEX ix_calls_created_at ON calls (created_at);
CREATE INDEX ix_calls_campaign_id ON calls (campaign_id);
CREATE INDEX ix_calls_character_id ON calls (character_id);
CREATE INDEX ix_attempts_call_id ON attempts (call_id);
CREATE INDEX ix_attempts_campaign_id ON attempts (campaign_id);
CREATE INDEX ix_attempts_character_id ON attempts (character_id);
CREATE INDEX ix_characters_campaign_id_owner_id_active_order ON characters (campaign_id, owner_id, active_order);
CREATE INDEX ix_history_asked_by ON history (asked_by);
CREATE INDEX ix_milestones_status_created_at ON milestones (status, created_at);
CREATE INDEX ix_contests_updated_at ON contests (updated_at);
CREATE INDEX ix_fights_updated_at ON fights (updated_at);
CREATE INDEX ix_drafts_closed_at ON drafts (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX ix_campaigns_deleted_at ON campaigns (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX ix_characters_deleted_at ON characters (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX ix_requests_closed_at ON requests (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX ix_history_approved_by ON history (approved_by) WHERE approved_by IS NOT NULL;
CREATE INDEX ix_history_given_to ON history (given_to) WHERE given_to IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('contestants',1);
INSERT INTO "sqlite_sequence" VALUES('meta',2);
INSERT INTO "sqlite_sequence" VALUES('campaigns',2);
INSERT INTO "sqlite_sequence" VALUES('bindings',1);
INSERT INTO "sqlite_sequence" VALUES('libraries',1);
INSERT INTO "sqlite_sequence" VALUES('drafts',10);
INSERT INTO "sqlite_sequence" VALUES('characters',7);
INSERT INTO "sqlite_sequence" VALUES('history',19);
INSERT INTO "sqlite_sequence" VALUES('chronicle',11);
INSERT INTO "sqlite_sequence" VALUES('portraits',1);
INSERT INTO "sqlite_sequence" VALUES('requests',8);
INSERT INTO "sqlite_sequence" VALUES('milestones',2);
INSERT INTO "sqlite_sequence" VALUES('contests',1);
INSERT INTO "sqlite_sequence" VALUES('calls',1);
INSERT INTO "sqlite_sequence" VALUES('attempts',1);
INSERT INTO "sqlite_sequence" VALUES('fights',1);
INSERT INTO "sqlite_sequence" VALUES('attacks',1);
INSERT INTO "sqlite_sequence" VALUES('kept_rolls',1);
COMMIT;
