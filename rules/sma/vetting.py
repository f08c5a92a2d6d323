"""Bonuses and prices that only the library, a known ladder or the GM can vouch for."""

from collections.abc import Iterator

from rules.core.library import Library, Rung
from rules.core.text import fold
from rules.parsing.feats import write_feats
from rules.sma import ladders
from rules.sma.levels import HIGHEST_LEVEL
from rules.sma.statistics import Statistics


def unvetted(sheet: Statistics, before: Statistics, library: Library) -> Iterator[str]:
    """What `before` held has been vouched for already."""
    given = Rung.blank()
    ladder = sheet.ladder
    if ladder and ladder in (
        *library.ladders.values(),
        *ladders.examples().values(),
        before.ladder,
    ):
        given = ladder.up_to(sheet.level)
    elif ladder:
        yield f"Its ladder, {ladder.name}, is not this campaign's."
        for line in write_feats(ladder.up_to(HIGHEST_LEVEL).feats).splitlines():
            yield f"That ladder gives {line}."
    yield from _feats(sheet, before, library, given)
    prices = {fold(name): cost for name, cost in library.abilities.items()}
    for name, cost in sheet.abilities.items():
        price = prices.get(fold(name), cost)
        if cost not in (price, given.abilities.get(name), before.abilities.get(name)):
            yield f"{name} costs {cost} MP, and {price} in the library."
    for name, bonuses in sheet.equipment.items():
        if bonuses and bonuses != before.equipment.get(name):
            yield f"{name} has a bonus."


def _feats(sheet: Statistics, before: Statistics, library: Library, given: Rung) -> Iterator[str]:
    shelved = {fold(name): feat for name, feat in library.feats.items()}
    for name, feat in sheet.feats.items():
        if feat in (shelved.get(fold(name)), given.feats.get(name), before.feats.get(name)):
            continue
        if fold(name) in shelved:
            yield f"The feat {name} differs from the library's."
        elif feat.bonuses or not feat.cost:
            what = "has a bonus" if feat.bonuses else "is free"
            yield f"The feat {name} {what}, and is not from the library."
