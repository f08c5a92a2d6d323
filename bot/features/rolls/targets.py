"""Who or what a roll is made against, or a wound is dealt to."""

import re
from typing import NamedTuple

from bot.core import queries, roster
from bot.core.audiences import audience_of
from bot.core.battlefield import FoeAt, as_character, defences_of, fight_here, foes_in, is_fighting
from bot.core.seat import Seat, digest, reads
from bot.db.records import Character
from rules.core.refusal import Refusal
from rules.core.text import choose, fold, listing, quote, same_name
from rules.parsing import lists

FOES_DEFENCE = "Guard"
_NUMBER = re.compile(rf"(?:dc|tn|vs\.?)?({lists.NUMBER})(?:\(\D*\))?")


class Target(NamedTuple):
    value: int
    label: str = ""
    # An NPC's or a foe's number, which no player may learn.
    secret: bool = False
    # Even the defence's name, as it was typed, is an NPC's secret.
    typed_secret: bool = False
    # Whose defence it is. A number suits any game.
    character: Character | None = None
    # Which of their defences, by its place.
    defence: int = 0

    @property
    def reference(self) -> str:
        """For a button, which may carry no secret number or name. `recall` reads it."""
        if self.character:
            return f"c{self.character.id}.{self.defence}"
        return f"f{digest(self.label)}.{self.defence}" if self.secret else str(self.value)

    def require_game(self, game: str) -> None:
        if (other := self.character) and other.ruleset.game != game:
            theirs = other.ruleset.game
            raise Refusal(f"{other.name} plays {theirs}. Roll against a number instead.")


async def anyone(seat: Seat, typed: str) -> Character | FoeAt:
    if character := await seat.named(typed):
        return character
    foes = foes_in(await fight_here(seat))
    name = same_name(typed, foes) or await roster.full_name(seat, typed, foes)
    return foes.get(name) or await roster.find(seat, name)


def as_number(typed: str) -> int | None:
    """`+9`, `DC 15`, or `+9 (an even match)` from a client that sends a suggestion's label."""
    found = _NUMBER.fullmatch(fold(typed))
    return lists.number(found[1]) if found else None


async def _split(seat: Seat, typed: str) -> tuple[str, str]:
    """`Tulkoth's Guard` as a name and a defence. The longest name wins."""
    names = [listed.name for listed in await roster.everyone(seat)]
    known = set(map(fold, (*names, *foes_in(await fight_here(seat)))))
    gaps = [gap.start() for gap in re.finditer(r"\s+|['’:,(]", typed[:200])]
    for end in (len(typed), *reversed(gaps)):
        if fold(typed[:end]) in known:
            return typed[:end], re.sub(r"^\s*(?:['’]s?\b|['’:,])?", "", typed[end:]).strip("() ")
    return typed, ""


async def target(seat: Seat, typed: str) -> Target:
    if (number := as_number(typed)) is not None:
        return Target(number)
    name, defence = await _split(seat, typed)
    other = await anyone(seat, name)
    if isinstance(other, FoeAt):
        if defence[:1].isdigit():
            raise Refusal(f"There is no foe called {quote(typed)}. See /init start.")
        if not (other.foe.copy_of or fold(FOES_DEFENCE).startswith(fold(defence))):
            raise Refusal(
                f"{other.name} is a throwaway foe, with a {FOES_DEFENCE} and no {quote(defence)}. "
                f"Roll against {other.name}, or against a number."
            )
        defences = defences_of(seat, await as_character(seat, other.foe))
        defence = choose(defence or next(iter(defences)), defences, f"defence of {other.name}")
        return _foe_defending(other, defences, defence)
    defences = defences_of(seat, other)
    if not defences:
        raise Refusal(f"{other.name} has no defences. Roll against a number instead.")
    nameable = _nameable(seat, other)
    was_typed = bool(defence)
    if not defence:
        defence = next(iter(defences))
    else:
        advice = f"Use {listing(nameable, 'or')}." if nameable else "Give the name alone."
        defence = choose(defence, nameable, f"defence of {other.name}", advice)
    return _defending(other, defences, defence, was_typed=was_typed)


def _defending(
    other: Character, defences: dict[str, int], defence: str, *, was_typed: bool = False
) -> Target:
    is_secret = audience_of(other).is_secret
    is_public = not is_secret or defence in other.sheet.common_defences()
    label = f"{other.name}'s {defence}" if is_public else other.name
    place = list(defences).index(defence)
    return Target(defences[defence], label, is_secret, was_typed and not is_public, other, place)


def _foe_defending(foe: FoeAt, defences: dict[str, int], defence: str) -> Target:
    return Target(defences[defence], foe.name, secret=True, defence=list(defences).index(defence))


async def recall(seat: Seat, reference: str) -> Target:
    if (number := as_number(reference)) is not None:
        return Target(number)
    if found := re.fullmatch(r"c([0-9]{1,9})\.([0-9]{1,3})", reference):
        other = await roster.find(seat, int(found[1]))
        defences = defences_of(seat, other)
        for defence in list(defences)[int(found[2]) :]:
            return _defending(other, defences, defence)
    if found := re.fullmatch(r"f([0-9]{1,10})\.([0-9]{1,3})", reference):
        foes = {digest(name): foe for name, foe in foes_in(await fight_here(seat)).items()}
        if foe := foes.get(int(found[1])):
            defences = defences_of(seat, await as_character(seat, foe.foe))
            for defence in list(defences)[int(found[2]) :]:
                return _foe_defending(foe, defences, defence)
    raise Refusal("What that roll was made against is gone, so the roll stands.")


def _nameable(seat: Seat, character: Character) -> list[str]:
    sheet = character.sheet
    if not audience_of(character).admits(seat.caller):
        return sheet.common_defences()
    return list(sheet.defences(seat.campaign.overrides_for(sheet.rules)))


async def known_names(seat: Seat) -> list[str]:
    """An NPC is no secret once it is in the turn order."""
    fight = await fight_here(seat)
    present = (listed for listed in await roster.everyone(seat) if not listed.retired)
    known = [
        each.name
        for each in present
        if audience_of(each).admits(seat.caller) or is_fighting(fight, each.id)
    ]
    return [*foes_in(fight), *known]


@reads
async def names(seat: Seat) -> list[str]:
    return await known_names(seat)


@reads
async def foes_played(seat: Seat) -> list[str]:
    return list(foes_in(await fight_here(seat))) if seat.is_gm else []


@reads
async def suggestions(seat: Seat, typed: str, *, defences: bool = True) -> dict[str, str]:
    """Labels and values: fitting opposition, a named character's defences, then everyone."""
    other = await seat.named((await _split(seat, typed))[0]) if defences and typed else None
    named = other and audience_of(other).admits(seat.caller)
    ways = [f"{other.name}'s {each}" for each in _nameable(seat, other)] if other and named else []
    # A GM may have no character, and is shown what suits the party.
    roller = seat.active() or await queries.party.first(seat.tx, campaign=seat.campaign.id)
    numbers = roller.sheet.opposition() if roller else {}
    ratings = {f"{value:+} ({word.lower()})": f"{value:+}" for word, value in numbers.items()}
    # Enter takes the first suggestion, which must not turn a 2 into +12.
    own = {typed: typed} if as_number(typed) is not None else {}
    return own | ratings | {name: name for name in (*ways, *await known_names(seat))}
