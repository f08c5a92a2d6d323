"""Climbing a ladder, and four examples. The book's own ladders are unpublished; these are ours."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.core.effects import ENTRY_KINDS, EntryKind
from rules.core.library import Ladder, Library, Rung
from rules.core.text import LIST_LENGTH, fold, same_name
from rules.parsing.feats import read_abilities, read_feats
from rules.sma.levels import ability_slots, feat_points
from rules.sma.sma_settings import PlaySettings
from rules.sma.statistics import Statistics

# One line a level: feats, then abilities.
_EXAMPLES = {
    "Champion (example)": """\
Thick Hide 2: HP +4; Shield Drill 3: Guard +1; Loud Voice 1 | Heavy Swing 2; Hold the Line 2
Scarred Veteran 3: Toughness +1 | Shove Aside 1
Deep Lungs 2: MP +4; Camp Cook 1 | Rallying Shout 3
Plate Training 3: Armour +1 | Sweeping Blow 4
Barrel Chest 3: HP +8 | Catch Breath 3
Unshaken 3: Resolve +1 | Take the Hit 2
Battle Sense 2: Initiative +2; Old Comrades 1 | Sunder 5
Wall of Steel 3: Guard +1 | Charge 4
Too Stubborn to Fall 3: HP +8 | Challenge 3
Living Legend 3: Resolve +2 | Mountain Splitter 8""",
    "Trickster (example)": """\
Light Feet 3: Guard +1; Hair Trigger 2: Initiative +2; Honest Face 1 | Low Blow 2; Slip Away 2
Cat's Landing 1; Night Eyes 2 | Pocket Sand 1
Poker Face 3: Resolve +1 | Feint 2
Second Story Work 2; Friends in Low Places 1 | Trip Wire 3
Blur of Motion 3: Guard +1 | Vanish 4
Iron Stomach 3: Toughness +1 | Turn the Blade 3
Bag of Tricks 3: MP +6 | Smoke Bomb 4
First to Move 3: Initiative +3 | Decoy 4
Nine Lives 3: HP +9 | Steal the Moment 6
Never There 3: Guard +1 | Perfect Heist 8""",
    "Spellweaver (example)": """\
Deep Well 3: MP +6; Guarded Mind 2: Resolve +1; Bookworm 1 | Spark 1; Shimmer Shield 3
Sense Magic 2; Familiar 1 | Frost Fingers 2
Woven Robes 3: Armour +1 | Float 3
Deeper Well 3: MP +6 | Fire Fan 4
Foresight 3: Initiative +2 | Blink 4
Many Tongues 1; Ritualist 2 | Unravel 5
Tower of Will 3: Resolve +2 | Storm Lash 6
Bottomless Well 3: MP +8 | Stone Wall 6
Standing Ward 3: Guard +1 | Far Step 7
Name of Power 3: MP +8 | Falling Star 10""",
    "Mender (example)": """\
Steady Hands 2; Calm Heart 2: Resolve +1; Inner Light 2: MP +4 | Mend 2; Hearten 1
Herb Lore 1; Hale 2: HP +4 | Cleanse 2
Bedside Manner 1; Plague Walker 2: Toughness +1 | Sheltering Hand 3
Brighter Light 3: MP +6 | Dazzle 3
Under Protection 3: Guard +1 | Circle of Mending 6
Tireless 3: HP +6 | Share the Pain 2
Peacemaker 3: Resolve +1 | Truce 5
Quick to Help 3: Initiative +2 | Renew 6
Blazing Light 3: MP +8 | Sanctuary 7
Beloved 3: Toughness +2 | Call Them Back 12""",
}


@cache
def examples() -> dict[str, Ladder]:
    def rung(line: str) -> Rung:
        feats, abilities = line.split("|")
        return Rung(feats=read_feats(feats, {}), abilities=read_abilities(abilities, {}))

    return {
        name: Ladder(name=name, rungs=dict(enumerate(map(rung, text.splitlines()), start=1)))
        for name, text in _EXAMPLES.items()
    }


@cache
def _example_entries() -> dict[tuple[str, str], tuple[int, object]]:
    return {
        (kind, fold(name)): (level, entry)
        for ladder in examples().values()
        for level, rung in ladder.rungs.items()
        for kind in Rung.model_fields
        for name, entry in getattr(rung, kind).items()
    }


def is_an_example(kind: EntryKind, name: str, entry: object, level: int) -> bool:
    """Whether an example ladder gives this, at this price, by this level."""
    given_at, given = _example_entries().get((kind, fold(name)), (0, None))
    return given == entry and given_at <= level


def offered(library: Library, overrides: Mapping[str, Any]) -> dict[str, Ladder]:
    ours = examples() if PlaySettings.of(overrides).example_ladders else {}
    return {**library.ladders, **{n: x for n, x in ours.items() if n not in library.ladders}}


def over_budget(library: Library) -> list[str]:
    """Where a ladder gives more than a character of that level may have."""
    found = []
    for ladder in library.ladders.values():
        for level in sorted(ladder.rungs):
            gained = ladder.up_to(level)
            where = f"{ladder.name} at level {level}"
            if (cost := sum(feat.cost for feat in gained.feats.values())) > feat_points(level):
                found.append(f"{where} spends {cost} feat points of {feat_points(level)}.")
            if (count := len(gained.abilities)) > ability_slots(level):
                found.append(f"{where} has {count} abilities for {ability_slots(level)} slots.")
    return found


def climb[S: Statistics](sheet: S, above: int) -> tuple[S, list[str]]:
    """Take the rungs above a level, up to the sheet's own. Also returns what did not fit."""
    feats = dict(sheet.feats)
    abilities = dict(sheet.abilities)
    skipped = []
    points = feat_points(sheet.level) - sum(feat.cost for feat in feats.values())
    slots = min(ability_slots(sheet.level), LIST_LENGTH)
    for level, rung in sorted(sheet.ladder.rungs.items() if sheet.ladder else ()):
        if not above < level <= sheet.level:
            continue
        for name, feat in rung.feats.items():
            if same_name(name, feats):
                continue
            if feat.cost <= points and len(feats) < LIST_LENGTH:
                feats[name] = feat
                points -= feat.cost
            else:
                skipped.append(name)
        for name, cost in rung.abilities.items():
            if same_name(name, abilities):
                continue
            if len(abilities) < slots:
                abilities[name] = cost
            else:
                skipped.append(name)
    return _with_effects(sheet, sheet.replace(feats=feats, abilities=abilities)), skipped


def descend[S: Statistics](sheet: S, reached: S) -> S:
    """Give up what the ladder has added, since a higher level was reached, to the rungs above."""
    if sheet.ladder is None:
        return sheet
    own, higher = sheet.ladder.up_to(sheet.level), sheet.ladder.up_to(reached.level)
    kept = {}
    for kind in Rung.model_fields:
        lost = set(map(fold, getattr(higher, kind)))
        lost -= set(map(fold, (*getattr(own, kind), *getattr(reached, kind))))
        kept[kind] = {n: entry for n, entry in getattr(sheet, kind).items() if fold(n) not in lost}
    return _with_effects(sheet, sheet.replace(**kept))


def _with_effects[S: Statistics](before: S, sheet: S) -> S:
    """What was just gained does what the ladder says, and what was lost leaves nothing behind."""
    effects = sheet.effects
    for kind in ("feats", "abilities"):
        held, names = getattr(before, kind), getattr(sheet, kind)
        given = sheet.ladder.effects if sheet.ladder else effects
        kept = before.effects.among(kind, (name for name in names if name in held))
        gained = given.among(kind, (name for name in names if name not in held))
        effects = effects.setting(kind, (kept | gained).items())
    return sheet.replace(effects=effects)


def switch[S: Statistics](sheet: S, ladder: Ladder | None) -> S:
    """Swap what the old ladder gave for what the new one gives. Leaving one keeps its gains."""
    if ladder is None or ladder == sheet.ladder:
        return sheet.replace(ladder=ladder)
    if sheet.ladder:
        given = sheet.ladder.up_to(sheet.level)
        sheet = sheet.replace(
            feats={n: feat for n, feat in sheet.feats.items() if n not in given.feats},
            abilities={n: cost for n, cost in sheet.abilities.items() if n not in given.abilities},
        )
    return climb(sheet.replace(ladder=ladder), above=0)[0]


def follow[S: Statistics](sheet: S, library: Library) -> S:
    """Move to the library's present ladder, and take what it has gained at the levels reached."""
    name = same_name(sheet.ladder.name, library.ladders) if sheet.ladder else None
    if not (sheet.ladder and name) or (ladder := library.ladders[name]) == sheet.ladder:
        return sheet
    # What the old ladder offered is held already, or was dropped on purpose.
    offered_before = sheet.ladder.up_to(sheet.level)
    now = ladder.up_to(sheet.level)
    new = Rung(
        feats={n: x for n, x in now.feats.items() if not same_name(n, offered_before.feats)},
        abilities={
            n: x for n, x in now.abilities.items() if not same_name(n, offered_before.abilities)
        },
    )
    climbed, _ = climb(sheet.replace(ladder=ladder.replace(rungs={1: new})), above=0)
    return climbed.replace(ladder=ladder)


def follow_effects[S: Statistics](sheet: S, before: Library, after: Library) -> S:
    """An entry that is held just as the library had it does whatever the library now says."""
    effects = sheet.effects
    for kind in ENTRY_KINDS:
        shelved = {fold(name): entry for name, entry in getattr(after, kind).items()}
        for name, entry in getattr(sheet, kind).items():
            if shelved.get(fold(name)) != entry:
                continue
            old, new = before.effects.of(kind, name), after.effects.of(kind, name)
            if old != new and effects.of(kind, name) == old:
                effects = effects.changing(kind, name, new)
    return sheet.replace(effects=effects)
