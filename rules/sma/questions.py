"""The builder's forms."""

import re
from collections.abc import Mapping
from typing import TypeVar

from rules.core.builder import Question
from rules.core.library import Ladder, Library
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.core.text import ENTRY_LENGTH, choose, fold, quote, same_name, signed
from rules.parsing import attribute_lists, feats, lists
from rules.sma import ladders
from rules.sma.attribute_sets import ATTRIBUTES
from rules.sma.levels import HIGHEST_LEVEL, ability_slots, feat_points
from rules.sma.statistics import Statistics

T = TypeVar("T")


def _agreeing(shelf: Mapping[str, T], held: Mapping[str, T]) -> dict[str, T]:
    """A character keeps their own version of an entry, whatever the library has since gained."""
    own = {fold(name) for name, entry in held.items() if shelf.get(name) != entry}
    return {name: entry for name, entry in shelf.items() if fold(name) not in own}


def for_lists(sheet: Statistics, library: Library) -> list[Question]:
    if sheet.rolled:
        rule = f"Assign your roll, then add 4 points: {' '.join(map(signed, sheet.rolled))}"
    else:
        rule = f"{' '.join(ATTRIBUTES)}. They start from −3 to +3, and sum to 4."
    numbered = [name for name in (*library.feats, *library.abilities) if name[-1].isdigit()]
    feat_text = feats.write_feats(sheet.feats, numbered)
    ability_text = lists.write_ratings(sheet.abilities, numbered)

    def read_feats(text: str) -> Statistics:
        return sheet.replace(feats=feats.read_feats(text, _agreeing(library.feats, sheet.feats)))

    def read_abilities(text: str) -> Statistics:
        known = _agreeing(library.abilities, sheet.abilities)
        return sheet.replace(abilities=feats.read_abilities(text, known))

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
            answer=read_feats,
            help=(
                f"Each with its cost, from {feat_points(sheet.level)} points. "
                "Bonuses follow a colon."
            ),
            example="Night Eyes 1, Tough 2: HP +4",
            picks=feat_picks,
        ),
        Question(
            key="abilities",
            section="Abilities",
            label="Abilities",
            text=ability_text,
            answer=read_abilities,
            help=f"Up to {ability_slots(sheet.level)}, each with its cost in MP.",
            example="Fire Breath 4, Tail Sweep 2",
            picks=ability_picks,
        ),
        Question(
            key="equipment",
            section="Equipment",
            label="Equipment",
            text=feats.write_equipment(sheet.equipment),
            answer=lambda text: sheet.replace(equipment=feats.read_equipment(text)),
            help="Bonuses follow a colon, and need the GM.",
            example="Fishing net, Chain mail: Armour +2",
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
