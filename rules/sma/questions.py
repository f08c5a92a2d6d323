"""The builder's forms."""

import re
from collections.abc import Mapping
from functools import partial

from rules.core.builder import Question
from rules.core.effects import EntryKind
from rules.core.library import Ladder, Library
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.core.text import ENTRY_LENGTH, choose, fold, listing, quote, same_name, signed
from rules.parsing import attribute_lists, entries, feats, lists
from rules.sma import ladders
from rules.sma.attribute_sets import ATTRIBUTES
from rules.sma.example_effects import WEAPONS
from rules.sma.levels import HIGHEST_LEVEL, ability_slots, feat_points
from rules.sma.statistics import Statistics


def _agreeing[T](shelf: Mapping[str, T], held: Mapping[str, T]) -> dict[str, T]:
    """A character keeps their own version of an entry, whatever the library has since gained."""
    own = {fold(name) for name, entry in held.items() if shelf.get(name) != entry}
    return {name: entry for name, entry in shelf.items() if fold(name) not in own}


def _with_list(sheet: Statistics, library: Library, kind: EntryKind, text: str) -> Statistics:
    """An entry keeps its effect, or brings the library's, under any description that is typed."""
    held = getattr(sheet, kind)
    listed = entries.read(kind, text, _agreeing(getattr(library, kind), held))
    effects = {}
    for name in listed.entries:
        shelved = library.effects.of(kind, name)
        effect = sheet.effects.of(kind, name) if same_name(name, held) else shelved
        # The library's words come with the name. One's own go if they are deleted.
        kept = effect.description if effect.description == shelved.description else ""
        effects[name] = effect.replace(description=listed.descriptions.get(name, kept))
    changes = {kind: listed.entries, "effects": sheet.effects.setting(kind, effects.items())}
    return sheet.replace(**changes)


def _described(sheet: Statistics, kind: EntryKind, text: str) -> str:
    if not getattr(sheet.effects, kind):
        return text
    words = (sheet.effects.of(kind, name).description for name in getattr(sheet, kind))
    return entries.write(text.split("\n") if text else (), words)


def for_lists(sheet: Statistics, library: Library) -> list[Question]:
    if sheet.rolled:
        rule = f"Assign your roll, then add 4 points: {' '.join(map(signed, sheet.rolled))}"
    else:
        rule = f"{' '.join(ATTRIBUTES)}. They start from −3 to +3, and sum to 4."
    numbered = [name for name in (*library.feats, *library.abilities) if name[-1].isdigit()]
    feat_text = _described(sheet, "feats", feats.write_feats(sheet.feats, numbered))
    ability_text = _described(sheet, "abilities", lists.write_ratings(sheet.abilities, numbered))

    equipment_text = _described(sheet, "equipment", feats.write_equipment(sheet.equipment))

    def feat_picks() -> dict[str, str]:
        new = {name: f for name, f in library.feats.items() if not same_name(name, sheet.feats)}
        lines = (feats.write_feats({name: feat}, numbered) for name, feat in new.items())
        return {line: f"{feat_text}\n{line}" for line in lines}

    def ability_picks() -> dict[str, str]:
        return {
            f"{name} {cost} MP": f"{ability_text}\n{lists.write_entry(name, cost, numbered)}"
            for name, cost in library.abilities.items()
            if not same_name(name, sheet.abilities)
        }

    def equipment_picks() -> dict[str, str]:
        new = {n: b for n, b in library.equipment.items() if not same_name(n, sheet.equipment)}
        lines = (feats.write_equipment({name: bonuses}) for name, bonuses in new.items())
        return {line: f"{equipment_text}\n{line}" for line in lines}

    return [
        Question(
            key="attributes",
            section="Attributes",
            label="Attributes",
            text=attribute_lists.write(sheet.attributes, ATTRIBUTES),
            answer=lambda text: sheet.replace(attributes=attribute_lists.read(text, ATTRIBUTES)),
            help=rule,
            example="AGI 1, END 1, SIZ 2, STR 3, CHA -1, INT -1, PER 1, WIL -2",
        ),
        Question(
            key="skills",
            section="Skills",
            label="Skills",
            text=lists.write_ratings(sheet.skills),
            answer=lambda text: sheet.replace(skills=lists.read_ratings(text)),
            help="Anything learned, at one point for each +1. Points can be saved.",
            example="Blunt Weapons 2, Brawn 1, Profession (fisher) 1",
        ),
        Question(
            key="feats",
            section="Feats",
            label="Feats",
            text=feat_text,
            answer=partial(_with_list, sheet, library, "feats"),
            help=(
                f"Each with its cost, from {feat_points(sheet.level)} points. "
                "A bonus or a description follows a colon."
            ),
            example="Night Eyes 1, Tough 2: HP +4",
            picks=feat_picks,
        ),
        Question(
            key="abilities",
            section="Abilities",
            label="Abilities",
            text=ability_text,
            answer=partial(_with_list, sheet, library, "abilities"),
            help=f"Up to {ability_slots(sheet.level)}, each with its cost in MP.",
            example="Fire Breath 4, Tail Sweep 2",
            picks=ability_picks,
        ),
        Question(
            key="equipment",
            section="Equipment",
            label="Equipment",
            text=equipment_text,
            answer=partial(_with_list, sheet, library, "equipment"),
            help=f"{listing(WEAPONS, 'or')} can attack. Bonuses need the GM.",
            example="Sword, Fishing net, Chain mail: Armour +2",
            picks=equipment_picks,
        ),
    ]


def level(sheet: Statistics) -> Question:
    """For NPCs, which no party's milestone advances."""

    def answer(text: str) -> Statistics:
        typed = re.fullmatch(r"(?:level)?(\d{1,3})", fold(text) or "1")
        if not (typed and 1 <= int(typed[1]) <= HIGHEST_LEVEL):
            raise Refusal(f"A level is from 1 to {HIGHEST_LEVEL}, not {quote(text)}.")
        return sheet.advance(Step(levels=int(typed[1]) - sheet.level))

    advice = f"From 1 to {HIGHEST_LEVEL}. Hit points and mana follow from it."
    return Question(
        key="level",
        section="Level",
        label="Level",
        text=str(sheet.level),
        answer=answer,
        help=advice,
        example="3",
        length=10,
    )


def ladder(sheet: Statistics, offered: Mapping[str, Ladder]) -> Question:
    # A character stays on their own copy of a ladder, whatever becomes of the library's.
    known = {**offered, **({sheet.ladder.name: sheet.ladder} if sheet.ladder else {})}

    def answer(text: str) -> Statistics:
        if not fold(text):
            return ladders.switch(sheet, None)
        return ladders.switch(
            sheet, known[choose(text, known, "ladder", "Pick one from the list.")]
        )

    return Question(
        key="ladder",
        section="Ladder",
        label="Ladder",
        text=sheet.ladder.name if sheet.ladder else "",
        answer=answer,
        help=(
            "A ladder picks your feats and abilities at each level. "
            "Leave it blank to go your own way."
        ),
        example=next(iter(known), ""),
        length=ENTRY_LENGTH,
        picks=lambda: {name: name for name in offered},
    )
