"""Who joins a fight: the party, a character by name, or foes."""

from collections import Counter
from collections.abc import Iterable
from itertools import count, islice
from string import digits
from typing import NamedTuple

from bot.core import battlefield, roster
from bot.core.seat import Seat
from bot.db.records import Character, Fight
from bot.features.fights import figures
from rules.core.play_state import PlayState
from rules.core.refusal import Refusal
from rules.core.text import (
    LIST_LENGTH,
    NAME_LENGTH,
    choose,
    fold,
    listing,
    quote,
    required,
    same_name,
)
from rules.mechanics.turn_order import Combatant, Foe, TurnOrder
from rules.mechanics.wounds import Fighter
from rules.parsing import counts, lists
from rules.parsing.effects import TypedEffect

TIEBREAK_SIDES = 1000
MOST_TYPOS = 2
LETTERS_TO_A_TYPO = 4


class Foes(NamedTuple):
    number: int | None = None
    hp: int | None = None
    guard: int | None = None
    rank: int | None = None
    to_hit: int | None = None
    damage: str | None = None

    @property
    def are_throwaway(self) -> bool:
        """Whether they were given numbers that a sheet would have of its own."""
        return self._replace(number=None, rank=None) != Foes()


def _tiebreak(seat: Seat) -> int:
    return seat.caller.chance.randint(1, TIEBREAK_SIDES)


def _entering(seat: Seat, character: Character, rank: int | None = None) -> Combatant:
    own_rank = figures.fighter(character).initiative_rank()
    rank = own_rank if rank is None else rank
    return Combatant(rank=rank, tiebreak=_tiebreak(seat), character_id=character.id)


async def party(seat: Seat) -> TurnOrder:
    fighters = (each for each in await roster.party(seat) if isinstance(each.sheet, Fighter))
    return TurnOrder().adding(_entering(seat, each) for each in fighters)


async def adding(seat: Seat, fight: Fight, typed: str, foes: Foes, *, is_new: bool) -> TurnOrder:
    """The order with everyone in a list of names. A new fight holds the party already."""
    is_one_name = await seat.named(typed)
    names = [typed] if is_one_name else lists.read_names(typed)
    spellings = {fold(name): name for name in reversed(names)}
    for key, times in Counter(map(fold, names or [required("", "The name")])).items():
        name = spellings[key]
        if not await seat.named(name):
            name, each = counts.split(name, typed)
            times *= each
        these = foes._replace(number=times * (foes.number or 1)) if times > 1 else foes
        if character := await _character(seat, name):
            turns = await _with_sheet(seat, fight, character, these, is_new=is_new)
        else:
            seat.require_gm("add foes")
            name = required(name, "The name", NAME_LENGTH)
            turns = fight.turns.adding(await _throwaways(seat, fight, name, these))
        fight = fight.replace(turns=turns)
    return fight.turns


async def _character(seat: Seat, name: str) -> Character | None:
    """A player adds no foes, so the start of their own character's name can only mean that."""
    if found := await seat.named(name):
        return await roster.playing(seat, found.id)
    own = (each.name for each in await roster.everyone(seat) if each.owner_id == seat.user_id)
    starting = [each for each in own if fold(each).startswith(fold(name))]
    if seat.is_gm or not starting:
        return None
    return await roster.playing(seat, choose(name, starting, "character"))


async def _require_unlike_anyone(seat: Seat, name: str) -> None:
    # Large, and seldom wanted.
    from rapidfuzz.distance import OSA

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


async def _with_sheet(
    seat: Seat, fight: Fight, character: Character, foes: Foes, *, is_new: bool
) -> TurnOrder:
    if foes.are_throwaway or (foes.number and character.owner_id):
        raise Refusal(f"{character.name} has a sheet. For throwaway foes, use another name.")
    if foes.rank is not None:
        seat.require_gm("set a rank")
    if foes.number:
        return fight.turns.adding(await _copies(seat, fight, character, foes))
    if not battlefield.is_fighting(fight, character.id):
        return fight.turns.adding([_entering(seat, character, foes.rank)])
    if not is_new:
        advice = "" if character.owner_id else " For copies, give a count."
        raise Refusal(f"{character.name} is in the turn order already.{advice}")
    return fight.turns if foes.rank is None else fight.turns.with_rank(character.id, foes.rank)


async def _free_names(seat: Seat, fight: Fight, name: str, wanted: int) -> Iterable[str]:
    present = battlefield.foes_in(fight)
    if len(present) + wanted > LIST_LENGTH:
        raise Refusal(f"A fight holds at most {LIST_LENGTH} foes, and has {len(present)}.")
    taken = {*map(fold, present), *(listed.key for listed in await roster.everyone(seat))}
    if wanted == 1 and not taken & {fold(name), fold(f"{name} 1")}:
        return [name]
    numbered = (f"{name} {n}" for n in count(1))
    return islice((each for each in numbered if fold(each) not in taken), wanted)


def _namesake(fight: Fight, name: str) -> Combatant | None:
    """The latest foe that is called so, with or without a number."""
    called = (
        each
        for each in reversed(fight.turns.combatants)
        if each.foe and same_name(name, (each.foe.name, each.foe.name.rstrip(digits)))
    )
    return next(called, None)


async def _throwaways(seat: Seat, fight: Fight, name: str, foes: Foes) -> list[Combatant]:
    """With no numbers of their own, reinforcements are like those who came before."""
    earlier = None if foes.are_throwaway else _namesake(fight, name)
    if earlier and earlier.foe:
        foe = earlier.foe.replace(name=name, play_state=PlayState.blank())
        rank = earlier.rank if foes.rank is None else foes.rank
        return await _numbered(seat, fight, foe, foes.number or 1, rank)
    if not foes.are_throwaway:
        await _require_unlike_anyone(seat, name)
    return await _numbered(seat, fight, _throwaway(name, foes), foes.number or 1, foes.rank or 0)


def _throwaway(name: str, foes: Foes) -> Foe:
    game = battlefield.fighting_game()
    foe = game.foe(name, foes.hp, foes.guard)
    if foes.damage is None:
        if foes.to_hit is not None:
            raise Refusal("An attack needs its damage too, such as 1d6+1.")
        return foe
    typed = TypedEffect(to_hit=str(foes.to_hit or 0), amount=foes.damage)
    return foe.replace(attack=game.stand_in().read_effect(typed))


async def _copies(seat: Seat, fight: Fight, npc: Character, foes: Foes) -> list[Combatant]:
    sheet = figures.fighter(npc)
    unhurt = PlayState.blank()
    _, guard = sheet.defence("", unhurt)
    foe = sheet.foe(npc.name, sheet.pool("HP", unhurt).maximum, guard).replace(copy_of=npc.id)
    rank = sheet.initiative_rank() if foes.rank is None else foes.rank
    return await _numbered(seat, fight, foe, foes.number or 1, rank)


async def _numbered(seat: Seat, fight: Fight, foe: Foe, wanted: int, rank: int) -> list[Combatant]:
    """Foes of one name share a throw, and so act in the order of their numbers."""
    names = await _free_names(seat, fight, foe.name, wanted)
    earlier = _namesake(fight, foe.name)
    tiebreak = earlier.tiebreak if earlier else _tiebreak(seat)
    return [
        Combatant(rank=rank, tiebreak=tiebreak, foe=foe.replace(name=name, serial=fight.revision))
        for name in names
    ]
