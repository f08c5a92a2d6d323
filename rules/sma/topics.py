# ruff: noqa: E501
"""The game in brief. Each line is from the Book, a Ruling where it is unclear, or a House rule."""

TOPICS = {
    "SMA attributes": """\
Book: AGI, END, SIZ, STR, CHA, INT, PER and WIL each start from −3 to +3, and sum to 4.
Book: The GM may allow only two at +3, or cap the sum of the positive ones at 8.
Book: Or roll 3d3−6 eight times, assign the numbers freely and add 4 points.
Book: Every fifth level gives one more point, up to +4.
Ruling: Rolled attributes still start at +3 at most, and the two restrictions do not bind them.
Ruling: Statistics follow present attributes, so a rise counts for past levels too.
House: A roll is kept until a character is finished with it or the GM clears it. Deleting that character brings it back.""",
    "Hit points and mana": """\
Book: Max HP is (level + 1) × (8 + END + SIZ). Max MP is (level + 1) × (8 + END + WIL).
Book: You are bloodied below a quarter of your max HP, rounded down, and unconscious at 0.
Ruling: The level-up checklist's 6 + END + WIL stamina is left from an older draft. A setting uses it for mana.
House: When a maximum changes, your wounds stay the same. That neither wakes you nor knocks you out.
House: A rest restores HP and MP in full.""",
    "Defences": """\
Book: Guard is 10 + AGI + STR, Toughness 10 + END + SIZ and Resolve 10 + INT + WIL.
Ruling: Armour, the fourth defence, is Guard plus the bonus of your equipment.
House: A feat or a piece of equipment may add to HP, MP, initiative, a defence or a skill.""",
    "Skills": """\
Book: You have (level + 1) × (4 + INT) skill points, and may save them.
Book: The skill cap is 3, or 3 + INT if that is more.
Ruling: One point buys +1, and the cap is on a skill's total.
Ruling: The level-up checklist's 6 + INT is left from an older draft. A setting uses it.""",
    "Feats and abilities": """\
Book: You start with 6 feat points and gain 3 a level. They may be saved.
Book: You hold up to level + 1 abilities, each with a cost in MP, and may swap them at a level-up.
House: Each ability that you held at your last level-up can be swapped once without the GM.
House: Type your own or pick from the library. A bonus, an attack or a free feat from elsewhere needs the GM.""",
    "Ladders": """\
Book: A ladder presets feats and abilities for each level, within the usual budgets. You may depart from it.
House: It applies itself at each level, and what no longer fits is skipped and reported.
House: Champion, Trickster, Spellweaver and Mender are this bot's examples, not the book's.""",
    "Attacks and conditions": """\
Book: At 0 HP you are unconscious, and at risk of death. The chapters on combat are not published.
House: An attack is a check against Armour, unless it names another defence. A hit does its damage, at least 1. Healing and help need no roll.
House: Anyone can attack unarmed, with STR + Unarmed for 1d4 + STR. Sword, Dagger, Axe, Mace, Staff, Spear and Bow are this bot's examples.
House: A condition may add to checks or to one defence. It loses a round as each later turn of its bearer's ends. One with rounds also ends with the fight, or a rest.
House: At 0 HP in a fight, you cannot act or rest until someone heals you. Only the GM says who dies.""",
    "SMA checks and initiative": """\
Book: Initiative rank is AGI + INT.
House: Roll the campaign's dice (1d20) + up to two attributes + a skill, to meet or beat a target or a defence.
House: Advantage rolls one more of the game's dice and leaves out the lowest. Disadvantage leaves out the highest.
House: When the GM calls for a roll by a word, easy is 10, an even match 15 and hard 20.
House: Turns go by rank, and the dice break ties. The unconscious are skipped.
House: The GM may give Theme slots. A Theme adds its rating once to a check.
House: Levels stop at 100.""",
}
