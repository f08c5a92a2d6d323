"""Who joins a fight: the party, a character by name, or foes."""

from collections import Counter
from collections.abc import Iterable
from itertools import count, islice
from typing import NamedTuple

from rapidfuzz.distance import OSA

from bot.core import battlefield, roster
from bot.core.seat import Seat
from bot.db.records import Character, Fight
from bot.features.fights import hp_and_mp
from rules.core.refusal import Refusal
from rules.core.text import LIST_LENGTH, NAME_LENGTH, choose, fold, listing, quote, required
from rules.mechanics.turn_order import Combatant, TurnOrder
from rules.mechanics.wounds import Fighter
from rules.parsing import lists
from rules.registry import RULESETS

TIEBREAK_SIDES = 1000
MOST_TYPOS = 2
LETTERS_TO_A_TYPO = 4


class Foes(NamedTuple):
    number: int | None = None
    hp: int | None = None
    guard: int | None = None
    rank: int | None = None

    @property
    def are_throwaway(self) -> bool:
        """Whether they were given numbers that a sheet would have of its own."""
        return self._replace(number=None, rank=None) != Foes()


def _tiebreak(seat: Seat) -> int:
    return seat.caller.chance.randint(1, TIEBREAK_SIDES)


def _entering(seat: Seat, character: Character, rank: int | None = None) -> Combatant:
    own_rank = hp_and_mp.fighter(character).initiative_rank()
    rank = own_rank if rank is None else rank
    return Combatant(rank=rank, tiebreak=_tiebreak(seat), character_id=character.id)


async def party(seat: Seat) -> TurnOrder:
    fighters = (each for each in await roster.party(seat) if isinstance(each.sheet, Fighter))
    return TurnOrder().adding(_entering(seat, each) for each in fighters)


async def adding(seat: Seat, fight: Fight, typed: str, foes: Foes, *, is_new: bool) -> TurnOrder:
    """The order with everyone in a list of names. A new fight holds the party already."""
    is_one_name = await roster.named(seat, typed)
    names = [typed] if is_one_name else lists.read_names(typed)
    spellings = {fold(name): name for name in reversed(names)}
    for key, times in Counter(map(fold, names or [required("", "The name")])).items():
        name = spellings[key]
        these = foes._replace(number=times * (foes.number or 1)) if times > 1 else foes
        if character := await _character(seat, name):
            joining = _with_sheet(seat, fight, character, these, is_new=is_new)
        else:
            seat.require_gm("add foes")
            if not foes.are_throwaway:
                await _require_unlike_anyone(seat, name)
            joining = await _foes(seat, fight, required(name, "The name", NAME_LENGTH), these)
        fight = fight.replace(turns=fight.turns.adding(joining))
    return fight.turns


async def _character(seat: Seat, name: str) -> Character | None:
    """A player adds no foes, so the start of their own character's name can only mean that."""
    if found := await roster.named(seat, name):
        return await roster.playing(seat, found.id)
    own = (each.name for each in await roster.everyone(seat) if each.owner_id == seat.user_id)
    starting = [each for each in own if fold(each).startswith(fold(name))]
    if seat.is_gm or not starting:
        return None
    return await roster.playing(seat, choose(name, starting, "character"))


async def _require_unlike_anyone(seat: Seat, name: str) -> None:
    key = fold(name)
    alike = [
        each.name
        for each in await roster.everyone(seat)
        if not each.retired
        and (
            each.key.startswith(key)
            or key in map(fold, each.name.split())
            or OSA.distance(key, each.key) <= min(MOST_TYPOS, len(key) // LETTERS_TO_A_TYPO)
        )
    ]
    if alike:
        raise Refusal(
            f"Does {quote(name)} mean {listing(alike, 'or')}? Give the whole name or, for a "
            "throwaway foe, give its hp."
        )


def _with_sheet(
    seat: Seat, fight: Fight, character: Character, foes: Foes, *, is_new: bool
) -> list[Combatant]:
    if foes.are_throwaway or foes.number:
        raise Refusal(f"{character.name} has a sheet. For throwaway foes, use another name.")
    if foes.rank is not None:
        seat.require_gm("set a rank")
    if not battlefield.is_fighting(fight, character.id):
        return [_entering(seat, character, foes.rank)]
    if not is_new:
        raise Refusal(f"{character.name} is in the turn order already.")
    return []


async def _free_names(seat: Seat, fight: Fight, name: str, wanted: int) -> Iterable[str]:
    present = battlefield.foes_in(fight)
    if len(present) + wanted > LIST_LENGTH:
        raise Refusal(f"A fight holds at most {LIST_LENGTH} foes, and has {len(present)}.")
    taken = {*map(fold, present), *(listed.key for listed in await roster.everyone(seat))}
    if wanted == 1 and not taken & {fold(name), fold(f"{name} 1")}:
        return [name]
    numbered = (f"{name} {n}" for n in count(1))
    return islice((each for each in numbered if fold(each) not in taken), wanted)


async def _foes(seat: Seat, fight: Fight, name: str, foes: Foes) -> list[Combatant]:
    game = next(each.sheet for each in RULESETS.values() if issubclass(each.sheet, Fighter))
    names = await _free_names(seat, fight, name, foes.number or 1)
    # With one throw between them, they act in the order of their numbers.
    tiebreak = _tiebreak(seat)
    return [
        Combatant(rank=foes.rank or 0, tiebreak=tiebreak, foe=game.foe(each, foes.hp, foes.guard))
        for each in names
    ]
