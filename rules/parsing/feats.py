"""Feats and equipment, with the flat bonuses that follow a colon: `Tough 2: HP +4`."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import get_args

from rules.core.feats import Bonuses, Feat, Statistic, describe_bonuses
from rules.core.refusal import Refusal
from rules.core.text import listing, quote, same_name
from rules.parsing import lists
from rules.parsing.lists import NUMBER, SIGN, Piece

_STATISTICS: dict[str, Statistic] = {name.lower(): name for name in get_args(Statistic)}
_STATISTICS |= {"armor": "Armour", "init": "Initiative", "hit points": "HP", "mana": "MP"}
_NAME = f"(?:{'|'.join(sorted(_STATISTICS, key=len, reverse=True))})"
_BONUS = re.compile(rf"({_NAME}) ?=? ?({NUMBER})|({NUMBER}) ?({_NAME})", re.IGNORECASE | re.ASCII)
_SIGNED_BONUS = re.compile(rf"{_NAME} ?{SIGN}\d+|{SIGN}\d+ ?{_NAME}", re.IGNORECASE | re.ASCII)


def read_bonuses(text: str) -> Bonuses:
    if re.sub(r"[ ,;&/]|\band\b", "", _BONUS.sub("", text)):
        raise Refusal(
            f"{quote(text.strip())} is not a bonus. Write one like HP +4, to "
            f"{listing(get_args(Statistic), 'or')}. A name with a colon needs double quotes."
        )
    found = lists.unique(
        (_STATISTICS[(bonus[1] or bonus[4]).lower()], lists.number(bonus[2] or bonus[3]))
        for bonus in _BONUS.finditer(text)
    )
    return {_STATISTICS[name.lower()]: value for name, value in found.items() if value}


def with_bonuses(text: str) -> Iterator[tuple[Piece, Bonuses]]:
    # A comma before another bonus continues the entry: `Tough 2: HP +4, Guard +1`.
    def comma_splits(before: str, after: str) -> bool:
        return not (":" in before and _SIGNED_BONUS.match(after.lstrip()))

    for piece in lists.split(text, comma_splits):
        head, colon, tail = piece.text.rpartition(":")
        if (
            colon
            and re.search(r"\d\s*:|:.*\d", piece.text)
            and not re.fullmatch(NUMBER, tail.strip())
        ):
            yield replace(piece, text=head.strip()), read_bonuses(tail)
        else:
            yield piece, {}


def priced(piece: Piece, known: Mapping[str, object]) -> tuple[str, int | None]:
    """A name with its cost, which may be left out if the library knows the name."""
    if not piece.quoted and (name := same_name(piece.text, known)):
        return name, None
    if not piece.quoted and re.search(r"\d ?: ?\S+ \D", piece.text):
        raise Refusal(f"{piece} has more than a name and a cost. Leave out what follows the colon.")
    unit = re.sub(r"(?i)(?<=\d) ?(?:mp|fp|pts?|points?)(?=\)?$)", "", piece.text)
    name, cost = lists.rated(replace(piece, text=unit))
    if cost is not None and cost < 0:
        raise Refusal(f"{quote(name)} cannot cost less than 0.")
    return same_name(name, known) or name, cost


def read_feats(text: str, known: Mapping[str, Feat]) -> dict[str, Feat]:
    def feat(piece: Piece, bonuses: Bonuses) -> tuple[str, Feat]:
        name, cost = priced(piece, known)
        if name in known and cost in (None, known[name].cost) and not bonuses:
            return name, known[name]
        return name, Feat(cost=lists.numbered((name, cost), "cost")[1], bonuses=bonuses)

    return lists.unique(feat(piece, bonuses) for piece, bonuses in with_bonuses(text))


def read_abilities(text: str, known: Mapping[str, int]) -> dict[str, int]:
    typed = (priced(piece, known) for piece in lists.split(text))
    return lists.unique(
        lists.numbered((name, known.get(name) if cost is None else cost), "MP cost")
        for name, cost in typed
    )


def read_equipment(text: str) -> dict[str, Bonuses]:
    return lists.unique((lists.name_of(piece), bonus) for piece, bonus in with_bonuses(text))


def _suffix(bonuses: Bonuses) -> str:
    return f": {describe_bonuses(bonuses)}" if bonuses else ""


def write_feats(feats: Mapping[str, Feat], others: Collection[str] = ()) -> str:
    return "\n".join(
        lists.write_entry(name, feat.cost, others) + _suffix(feat.bonuses)
        for name, feat in feats.items()
    )


def write_equipment(equipment: Mapping[str, Bonuses]) -> str:
    return "\n".join(lists.spell(name) + _suffix(bonus) for name, bonus in equipment.items())
