# ruff: noqa: E501
"""Samsara in brief. Each line is from the Book, a Ruling where it is unclear, or a House rule."""

TOPICS = {
    "Tiers": """\
Book: Bold Adventurer has 10 points, or 1 Theme at +1, or 1 Theme point.
Book: Competent Adventurer has 30 points, or 2 Themes at +2, or 6 Theme points.
Book: Hero has 72 points, or 3 Themes at +3, or 18 Theme points.
Book: Great Hero has 120 points, or 4 Themes at +4, or 40 Theme points.
Book: Super-Hero has 210 points, or 5 Themes at +5, or 75 Theme points.
Book: The GM may set any pool, number of Themes and Theme rating.""",
    "Point costs": """\
Book: +1 costs 1, +2 costs 3, +3 costs 6, +4 costs 10, +5 costs 15 and +6 costs 21.
Book: With Straight Numbers, a rating costs its own number.
Book: A bought rating lies between −6 and +6. Abilities cost the same as attributes.
Ruling: Straight Numbers leaves the pools alone, and Theme points follow the same costs.
Ruling: A negative rating refunds what the positive one costs. The GM may cap refunds.
House: Points may be saved and spent later.""",
    "Classical attributes": """\
Book: Physical has Strength (STR), Dexterity (DEX), Stamina (STA) and Quickness (QWK).
Book: Mental has Intelligence (INT), Perception (PER), Willpower (WIL) and Acuteness (ACU).
Book: Social has Presence (PRE), Manipulation (MAN), Resolve (RES) and Wit (WIT).
Book: The first two of each sphere are active, and the last two reactive.
Ruling: The GM may name any 1 to 12 attributes instead, and a roll may use one twice.""",
    "Themes": """\
Book: Each slot holds a Theme at the tier's rating. Taking one again uses a slot and adds +1.
Book: A slot may start undetermined and be revealed in play, if the GM agrees.
Book: A player may propose that a Theme applies to something, and the GM rules.
Book: A good Theme has an adjective and a noun, one clause at most and no “and”.
Ruling: Repeats may pass the rating limit. Revealing a Theme that you hold takes it again.
Ruling: With Theme points there are no repeats, and an undetermined Theme is bought like any other.
Ruling: With Theme points, a reveal may also buy a new Theme from unspent points.
House: An accepted ruling is listed under its Theme, and can be rolled by name.
House: The GM may rule that a Theme covers something partly. It then counts twice for that.""",
    "Secrets and offers": """\
House: A Theme may be revealed to the GM alone. Once approved it is sealed, and its slot is held but looks undetermined.
House: A sealed Theme does nothing until its player unveils it, which needs no further approval.
House: The GM may offer a Theme. Its player accepts it, declines it, or rewords it for the GM to confirm.
House: The GM reveals an NPC's Theme at once. One that the NPC already has is shown to the table, and is not raised.""",
    "Motives": """\
Book: Motives are free. One to three are advised.
Book: Add a motive when acting with it, and subtract it when acting against it.
Ruling: Theme characters may have motives too, and acting against a Theme subtracts it once.
House: A motive above +3 needs the GM.""",
    "Samsara milestones": """\
House: A milestone raises the tier. Points grow by the difference between the two pools.
House: With fixed Themes, every slot gains +1 and a new undetermined one appears.
House: A small step gives a quarter of the points gained at the next tier, rounded up, or +1 to one Theme up to the rating limit.
House: Past Super-Hero, or with a custom pool, every milestone is a small step.""",
    "Contests": """\
Book: Roll d12 + your modifier − the opponent's. 7 or more succeeds.
Book: Your modifier is two attributes, abilities and motives that apply, less your checks.
Book: An obstacle is one number: a guard is +2, and a mob +1 a head.
Ruling: A Theme counts three times if it fits fully, twice if partly and once if barely. One Theme a roll.
Ruling: An even match is thus +3, +6, +9, +12 or +15 by tier: +9 for a Hero.
Ruling: 7–9 is a Simple success, 10–12 Full and 13 up Spectacular. 4–6 is a Simple failure, 1–3 Full and 0 down Spectacular.
House: Against a single roll, a character defends with a sphere's two reactive attributes, a custom attribute twice, or a Theme.
House: Advantage rolls one more of the game's dice and leaves out the lowest. Disadvantage leaves out the highest.
House: The GM may call for a roll by a word: easy is 3 below an even match for the roller's tier, and hard is 3 above.
House: Called to roll against an NPC of another game, you roll against the word nearest to their defence.""",
    "Second chance": """\
House: After a failed roll against opposition, a Theme that you reveal takes that roll back.
House: You roll again once, against the same opposition. The new Theme replaces any other, and the rest of the roll stays.
House: A defeat in a full contest waits for a reveal, which takes back the roll that caused it.
House: Unveiling a sealed Theme counts as a reveal. The GM may turn the second chance off.""",
    "Checks": """\
Book: In a full contest, a success gives the opponent checks and a failure gives them to you.
Book: Each check is −1 on your rolls. You lose by conceding, or when even a 12 cannot reach 7.
Book: Checks then vanish, and each full 3 leave a severe check that hinders rolls in one sphere.
Ruling: A roll gives (total − 6) ÷ 3 or (7 − total) ÷ 3 checks, at most 3, times the Effect, rounded up.
Ruling: Checks do not lower your defence, and you can lose only just after taking one.
House: Sides alternate. A severe check falls in the sphere of your approach's first attribute.
House: With no spheres, a severe check hinders every roll. It stays until the GM clears it.
House: Up to 8 characters may join against one opposition, each with their own checks. They roll in turn, and it answers each.
House: One who is beaten or concedes is out. The party loses when all are out, and wins when the opposition is beaten.
House: The GM may have the opposition yield, or call a contest off, which leaves no severe checks.""",
}
