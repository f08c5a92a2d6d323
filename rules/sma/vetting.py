"""Bonuses and prices that only the library, a known ladder or the GM can vouch for."""

from collections.abc import Iterator, Mapping

from rules.core.effects import Effect, EntryKind
from rules.core.feats import Bonuses, Feat
from rules.core.library import Library, Rung
from rules.core.text import fold, same_name
from rules.parsing.feats import write_feats
from rules.sma import ladders
from rules.sma.attribute_sets import ATTRIBUTES
from rules.sma.combat import Combat
from rules.sma.levels import HIGHEST_LEVEL
from rules.sma.statistics import Statistics

_ATTRIBUTE_NAMES = {fold(name) for key, names in ATTRIBUTES.items() for name in (key, *names)}


def misplaced_bonuses(feats: Mapping[str, Feat], equipment: Mapping[str, Bonuses]) -> list[str]:
    every = (*((name, feat.bonuses) for name, feat in feats.items()), *equipment.items())
    return [
        f"{name} adds to {to}, and a bonus goes to a statistic or a skill, not to an attribute."
        for name, bonuses in every
        for to in bonuses
        if fold(to) in _ATTRIBUTE_NAMES
    ]


def library_problems(library: Library) -> list[str]:
    return ladders.over_budget(library) + misplaced_bonuses(library.feats, library.equipment)


def unvetted(sheet: Combat, before: Combat, library: Library) -> Iterator[str]:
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
        for _, name, effect in ladder.effects.each():
            yield f"On that ladder, {name} does this: {effect.summary() or 'nothing to roll'}."
    yield from _feats(sheet, before, library, given)
    prices = {fold(name): cost for name, cost in library.abilities.items()}
    for name, cost in sheet.abilities.items():
        price = prices.get(fold(name), cost)
        if cost not in (price, given.abilities.get(name), before.abilities.get(name)):
            yield f"{name} costs {cost} MP, and {price} in the library."
    gear = {fold(name): bonuses for name, bonuses in library.equipment.items()}
    for name, bonuses in sheet.equipment.items():
        if bonuses and bonuses not in (before.equipment.get(name), gear.get(fold(name))):
            yield f"{name} has a bonus."
    for kind, name, effect in sheet.effects.each():
        known = _known_effects(kind, name, sheet, before, library, given)
        if effect.has_target and effect.without_words() not in map(Effect.without_words, known):
            yield f"{name} does this, which is not from the library: {effect.summary()}."


def _known_effects(
    kind: EntryKind, name: str, sheet: Combat, before: Combat, library: Library, given: Rung
) -> Iterator[Effect]:
    """An effect is vouched for only at the price that it came with."""
    if (entry := getattr(sheet, kind).get(name)) is None:
        return
    if entry == getattr(before, kind).get(name):
        yield before.effect_of(kind, name)
    if entry == getattr(library, kind).get(same_name(name, getattr(library, kind))):
        yield library.effects.of(kind, name)
    if sheet.ladder and entry == getattr(given, kind, {}).get(name):
        yield sheet.ladder.effects.of(kind, name)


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
