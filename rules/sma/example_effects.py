"""What the example ladders' entries and a few weapons do. These are ours, not the book's."""

from functools import cache

from rules.core.conditions import Condition
from rules.core.effects import NO_EFFECT, Effect
from rules.core.text import fold

# A name, what it rolls, and its damage.
WEAPONS = {
    "Sword": (("STR", "Blades"), "1d8 + STR"),
    "Dagger": (("AGI", "Blades"), "1d4 + AGI"),
    "Axe": (("STR", "Axes"), "1d8 + STR"),
    "Mace": (("STR", "Blunt Weapons"), "1d8 + STR"),
    "Staff": (("STR", "Blunt Weapons"), "1d6 + STR"),
    "Spear": (("STR", "Polearms"), "1d8 + STR"),
    "Bow": (("AGI", "Archery"), "1d6 + AGI"),
}
_FEATS = {
    "Thick Hide": "Blows that would fell others leave you a bruise.",
    "Shield Drill": "Your shield is up before you think of it.",
    "Loud Voice": "You can be heard across a battlefield.",
    "Scarred Veteran": "You have lived through worse.",
    "Deep Lungs": "You are slow to tire.",
    "Camp Cook": "You make a good meal out of anything.",
    "Plate Training": "You know where your armour is thickest.",
    "Barrel Chest": "There is simply more of you.",
    "Unshaken": "Threats slide off you.",
    "Battle Sense": "You feel a fight coming.",
    "Old Comrades": "In any garrison, someone once served with you.",
    "Wall of Steel": "Little gets past your blade.",
    "Too Stubborn to Fall": "You stay up out of spite.",
    "Living Legend": "You have a reputation to keep.",
    "Light Feet": "You are rarely where the blow lands.",
    "Hair Trigger": "You move at the first twitch.",
    "Honest Face": "Strangers start by believing you.",
    "Cat's Landing": "A short fall does you no harm.",
    "Night Eyes": "You see by starlight as if it were dusk.",
    "Poker Face": "Nobody reads you.",
    "Second Story Work": "You climb walls as others climb stairs.",
    "Friends in Low Places": "You can find a fence in any town.",
    "Blur of Motion": "You never stand still.",
    "Iron Stomach": "You have tasted most poisons.",
    "Bag of Tricks": "You always have one more.",
    "First to Move": "You start before the others know it has begun.",
    "Nine Lives": "You have a few left.",
    "Never There": "Witnesses disagree on where you stood.",
    "Deep Well": "You hold more magic than most.",
    "Guarded Mind": "Your thoughts have a locked door.",
    "Bookworm": "You have read something about nearly everything.",
    "Sense Magic": "You feel a spell nearby as a prickle.",
    "Familiar": "A small animal runs your errands.",
    "Woven Robes": "There are wards in the stitching.",
    "Deeper Well": "You hold still more magic.",
    "Foresight": "You see a heartbeat ahead.",
    "Many Tongues": "You get by in any language.",
    "Ritualist": "Given an hour, you can work a small wonder.",
    "Tower of Will": "Other minds break on yours.",
    "Bottomless Well": "You have yet to find the end of your magic.",
    "Standing Ward": "A faint shimmer turns blows aside.",
    "Name of Power": "The world listens when you speak.",
    "Steady Hands": "You can stitch a wound in a moving cart.",
    "Calm Heart": "Panic passes you by.",
    "Inner Light": "You have strength to spare for others.",
    "Herb Lore": "You know what heals and what poisons.",
    "Hale": "You keep yourself as well as your patients.",
    "Bedside Manner": "The sick and the frightened confide in you.",
    "Plague Walker": "Sickness seldom takes hold of you.",
    "Brighter Light": "You have still more strength to share.",
    "Under Protection": "Something watches over you.",
    "Tireless": "You can sit up all night and march at dawn.",
    "Peacemaker": "Anger finds no grip on you.",
    "Quick to Help": "You are moving before they cry out.",
    "Blazing Light": "Your strength seems to have no end.",
    "Beloved": "Too many people need you.",
}


def _lasting(name: str, rounds: int, modifier: int = 0, defence: str = "") -> Condition:
    return Condition(name=name, rounds=rounds, modifier=modifier, defence=defence)


def _attack(description: str, traits: str, amount: str = "", **more: object) -> Effect:
    effect = Effect(description=description, traits=tuple(traits.split()), amount=amount)
    return effect.replace(**more)


def _help(description: str, amount: str = "", **more: object) -> Effect:
    return Effect(description=description, helps=True, amount=amount).replace(**more)


def _abilities() -> dict[str, Effect]:
    return {
        "Heavy Swing": _attack("All your weight behind one blow.", "STR", "2d6 + STR"),
        "Hold the Line": _help("Plant your feet.", condition=_lasting("Braced", 2, 2, "Guard")),
        "Shove Aside": _attack(
            "Put them on their back.",
            "STR SIZ",
            defence="Guard",
            condition=_lasting("Prone", 1, -2),
        ),
        "Rallying Shout": _help(
            "Your friends take heart.", condition=_lasting("Rallied", 2, 1), several=True
        ),
        "Sweeping Blow": _attack(
            "One swing for all within reach.", "STR", "1d8 + STR", several=True
        ),
        "Catch Breath": _help("Shake off the worst of it.", "2d6 + END"),
        "Take the Hit": _help(
            "Stand between a friend and harm.", condition=_lasting("Covered", 1, 3, "Guard")
        ),
        "Sunder": _attack(
            "Split their armour.",
            "STR",
            "2d8 + STR",
            defence="Guard",
            condition=_lasting("Sundered", 3, -2, "Armour"),
        ),
        "Charge": _attack("Hit them at a run.", "STR SIZ", "3d6 + STR"),
        "Challenge": _attack(
            "They can think of nobody but you.",
            "CHA STR",
            defence="Resolve",
            condition=_lasting("Goaded", 3, -2),
        ),
        "Mountain Splitter": _attack(
            "The blow that they write songs about.", "STR SIZ", "6d8 + STR"
        ),
        "Low Blow": _attack("Where the armour is not.", "AGI", "2d4 + AGI", defence="Guard"),
        "Slip Away": _help("Be somewhere else.", condition=_lasting("Elusive", 1, 3, "Guard")),
        "Pocket Sand": _attack(
            "A handful in the eyes.", "AGI", defence="Guard", condition=_lasting("Blinded", 1, -3)
        ),
        "Feint": _attack(
            "Draw their guard the wrong way.",
            "AGI CHA",
            defence="Resolve",
            condition=_lasting("Exposed", 2, -3, "Guard"),
        ),
        "Trip Wire": _attack(
            "They never look down.",
            "AGI INT",
            "1d4",
            defence="Guard",
            condition=_lasting("Prone", 1, -2),
            several=True,
        ),
        "Vanish": _help("Step out of sight.", condition=_lasting("Hidden", 2, 5, "Guard")),
        "Turn the Blade": _attack(
            "Their own swing does the work.", "AGI", "2d8 + AGI", defence="Guard"
        ),
        "Smoke Bomb": _attack(
            "Nobody can see or breathe.",
            "AGI",
            defence="Toughness",
            condition=_lasting("Choking", 2, -2),
            several=True,
        ),
        "Decoy": _attack(
            "They chase the wrong shadow.",
            "INT CHA",
            defence="Resolve",
            condition=_lasting("Distracted", 2, -3),
            several=True,
        ),
        "Steal the Moment": _help(
            "Time slows for one of you.", condition=_lasting("Quickened", 2, 5)
        ),
        "Perfect Heist": _attack(
            "It was all part of the plan.", "AGI INT", "6d6 + AGI", defence="Guard"
        ),
        "Spark": _attack(
            "A crack of lightning from a fingertip.", "INT", "1d6 + INT", defence="Guard"
        ),
        "Shimmer Shield": _help("The air hardens.", condition=_lasting("Shielded", 3, 2, "Guard")),
        "Frost Fingers": _attack(
            "Cold that gets into the joints.",
            "INT",
            "1d6 + INT",
            defence="Toughness",
            condition=_lasting("Chilled", 2, -1),
        ),
        "Float": _help("Drift up out of reach.", condition=_lasting("Floating", 3)),
        "Fire Fan": _attack("A sheet of flame.", "INT", "2d6", defence="Guard", several=True),
        "Blink": _help(
            "Flicker between here and there.", condition=_lasting("Blinking", 2, 4, "Guard")
        ),
        "Unravel": _attack(
            "Pick their wards apart.",
            "INT WIL",
            defence="Resolve",
            condition=_lasting("Unravelled", 3, -3),
        ),
        "Storm Lash": _attack("A whip of lightning.", "INT", "4d6 + INT", defence="Guard"),
        "Stone Wall": _help(
            "The ground rises to shelter you.",
            condition=_lasting("Walled", 3, 4, "Armour"),
            several=True,
        ),
        "Far Step": _help(
            "Cross the field in one stride.",
            condition=_lasting("Far away", 1, 6, "Guard"),
            several=True,
        ),
        "Falling Star": _attack(
            "Call down the sky.", "INT WIL", "6d6 + INT", defence="Guard", several=True
        ),
        "Mend": _help("Close a wound with a touch.", "1d8 + WIL"),
        "Hearten": _help(
            "The right word at the right time.", condition=_lasting("Heartened", 1, 2)
        ),
        "Cleanse": _help(
            "Draw out the poison.", "1d4", condition=_lasting("Cleansed", 3, 3, "Toughness")
        ),
        "Sheltering Hand": _help(
            "Blows falter as they fall.", condition=_lasting("Sheltered", 3, 2, "Guard")
        ),
        "Dazzle": _attack(
            "A burst of light.",
            "WIL",
            defence="Resolve",
            condition=_lasting("Dazzled", 2, -2),
            several=True,
        ),
        "Circle of Mending": _help("Everyone near you breathes easier.", "2d6 + WIL", several=True),
        "Share the Pain": _help("A burden is lighter for two.", "2d6"),
        "Truce": _attack(
            "For a moment, nobody wants to fight.",
            "WIL CHA",
            defence="Resolve",
            condition=_lasting("Calmed", 2, -4),
            several=True,
        ),
        "Renew": _help("As good as a week in bed.", "4d8 + WIL"),
        "Sanctuary": _help(
            "No harm comes easily here.", condition=_lasting("Warded", 3, 4, "Guard"), several=True
        ),
        "Call Them Back": _help("Even from the edge of death.", "8d8 + WIL"),
    }


@cache
def on_ladders() -> dict[str, Effect]:
    """By folded name."""
    effects = {name: Effect(description=words) for name, words in _FEATS.items()} | _abilities()
    return {fold(name): effect for name, effect in effects.items()}


@cache
def _weapons() -> dict[str, Effect]:
    return {fold(n): Effect(traits=traits, amount=dice) for n, (traits, dice) in WEAPONS.items()}


def weapon(name: str) -> Effect:
    return _weapons().get(fold(name), NO_EFFECT)
