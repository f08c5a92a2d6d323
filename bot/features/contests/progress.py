"""Loading a contest, and saving each step of it with whatever that step ends."""

from typing import NamedTuple

from bot.core import chronicle, history, roster
from bot.core.queries import contest_of
from bot.core.seat import Outdated, Seat
from bot.db import stores
from bot.db.records import Character, Contest, ContestSide
from bot.features.contests import queries
from bot.features.contests.events import ChecksTaken, Contested
from bot.features.rolls import service as rolls
from rules.core.play_state import PlayState
from rules.mechanics.calls import can_reveal
from rules.mechanics.contests import Contestant, ContestRules, FullContest

RATING = 1


class ContestView(NamedTuple):
    contest: Contest
    # None for a rating, or for a character who has been erased.
    sides: tuple[Character | None, ...]
    # Empty in any channel but the one where they were named.
    stakes: str
    # The channel and message of a card that this one takes over from.
    superseded: tuple[int, int] | None = None

    @property
    def state(self) -> FullContest:
        return self.contest.state

    @property
    def play_states(self) -> list[PlayState]:
        return [side.play_state if side else PlayState.blank() for side in self.sides]

    @property
    def starter(self) -> Character:
        assert self.sides[0]
        return self.sides[0]

    @property
    def rules(self) -> ContestRules:
        return contestant(self.starter).contest_rules

    def is_rating(self, side: int) -> bool:
        return side == RATING and self.contest.opponent_id is None

    @property
    def opposition(self) -> int | None:
        """The side that the GM plays, and that others may join against. Two players have none."""
        if len(self.sides) > 2:
            return self.state.lone
        return next((n for n in (1, 0) if not ((side := self.sides[n]) and side.owner_id)), None)


def contestant(character: Character) -> Contestant:
    return roster.capable(character, Contestant, "contests or checks")  # type: ignore[type-abstract]


async def view_of(seat: Seat, contest: Contest) -> ContestView:
    sides: list[Character | None] = [None] * len(contest.state.sides)
    for each in await queries.sides_of.all(seat.tx, contest=contest.id):
        sides[each.side] = await seat.get(stores.characters, each.character_id, "character")
    state = contest.state
    # A joiner who has been erased is out, which may be the end.
    for joiner in range(2, len(sides)) if contest.status == "open" else ():
        if sides[joiner] is None and joiner in state.standing():
            state = state.concede(joiner)
    status = contest.status if state.loser is None else "over"
    stakes = contest.stakes if contest.stakes_channel_id == seat.caller.channel_id else ""
    return ContestView(contest.replace(state=state, status=status), tuple(sides), stakes)


async def load(seat: Seat, contest_id: int, *statuses: str) -> ContestView:
    view = await view_of(seat, await seat.get(stores.contests, contest_id, "contest"))
    if statuses and view.contest.status not in statuses:
        raise Outdated("That contest has moved on.")
    return view


async def running(seat: Seat, character: Character) -> ContestView | None:
    contest = await contest_of.first(seat.tx, character=character.id)
    view = await view_of(seat, contest) if contest else None
    return view if view and view.state.loser is None else None


async def enter(seat: Seat, contest: Contest, character: Character, side: int) -> None:
    entered = ContestSide(
        campaign_id=seat.campaign.id, contest_id=contest.id, character_id=character.id, side=side
    )
    await stores.contestants.add(seat.tx, entered)


async def store(seat: Seat, view: ContestView, **changes: object) -> ContestView:
    """The answer becomes the contest's one live card, unless it is drawn over that already."""
    old = view.contest
    moves = old.message_id is None or old.message_id != seat.caller.clicked_id
    if moves:
        changes |= {"channel_id": seat.caller.channel_id, "message_id": None}
    view = view._replace(contest=await stores.contests.change(seat.tx, old, **changes))
    if moves:
        seat.note_message_on(stores.contests, view.contest)
    if moves and old.channel_id and old.message_id:
        return view._replace(superseded=(old.channel_id, old.message_id))
    return view


async def save(
    seat: Seat, view: ContestView, state: FullContest, *, rolled: bool = False
) -> ContestView:
    if len(state.standing()) < len(state.sides):
        await _release(seat, view, state)
    if state.loser is not None:
        await _tell(seat, view, state)
    # While a defeat waits, this stays the time of that defeat.
    still_waits = state.beaten is not None and not rolled
    return await store(
        seat,
        view,
        state=state,
        status="open" if state.loser is None else "over",
        rolls=view.contest.rolls + rolled,
        updated_at=view.contest.updated_at if still_waits else seat.now,
    )


async def _release(seat: Seat, view: ContestView, state: FullContest) -> None:
    for each in await queries.sides_of.all(seat.tx, contest=view.contest.id):
        character, side = view.sides[each.side], state.sides[each.side]
        if character and each.standing and each.side not in state.standing():
            await stores.contestants.change(seat.tx, each, standing=False)
            if count := view.rules.severe_checks(side):
                scarred = view.rules.play_state_after(side, character.play_state)
                await history.set_play_state(seat, character, scarred, ChecksTaken(count=count))


async def _tell(seat: Seat, view: ContestView, state: FullContest) -> None:
    """An entry for each camp that has players' characters, who are named by id alone."""
    contest = view.contest
    where: dict[str, object] = {}
    if contest.stakes and not view.stakes:
        where = {"channel_id": contest.stakes_channel_id, "told_by": None}
    for won, camp in ((True, state.winners()), (False, state.losers())):
        cast = {n: character for n, character in enumerate(view.sides) if character}
        if players := [each.id for n, each in cast.items() if n in camp and each.owner_id]:
            npcs = [each.name for n, each in cast.items() if n not in camp and not each.owner_id]
            tale = Contested(won=won, against=npcs, stakes=contest.stakes)
            await chronicle.add(seat, tale, *players, **where)


async def exchange(
    seat: Seat, view: ContestView, state: FullContest, *, is_final: bool = False
) -> ContestView:
    """A rating answers at once. A roll that is made again is final, and waits for nobody."""
    hopeful = [
        n
        for n, each in enumerate(view.sides)
        if each and can_reveal(each.sheet) and rolls.has_second_chance(seat, each)
    ]
    chance = seat.caller.chance
    state = state.roll(view.rules, view.play_states, chance, () if is_final else hopeful)
    if state.loser is None and state.beaten is None and view.is_rating(state.turn):
        state = state.roll(view.rules, view.play_states, chance, hopeful)
    return await save(seat, view, state, rolled=True)
