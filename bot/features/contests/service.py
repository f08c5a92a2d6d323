"""Full contests, and the severe checks that they leave."""

from typing import NamedTuple

from bot.core import history, queries, roster
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import Character, Contest
from bot.features.contests.events import ChecksSet, ChecksTaken
from bot.features.rolls import service as rolls
from bot.features.rolls import targets
from rules.core.play_state import EVERY_SPHERE, PlayState
from rules.core.refusal import Refusal
from rules.core.rolls import Fit, Formula
from rules.mechanics.contests import Approach, Contestant, ContestRules, FullContest, Side

MOST_BONUS = 3
UNCHOSEN = Approach(label="", modifier=0)


class ContestView(NamedTuple):
    contest: Contest
    # The second is None against a rating.
    sides: tuple[Character, Character | None]

    @property
    def play_states(self) -> list[PlayState]:
        return [side.play_state if side else PlayState.blank() for side in self.sides]

    @property
    def rules(self) -> ContestRules:
        return _contestant(self.sides[0]).contest_rules


class AlreadyInContest(NamedTuple):
    """The contest that a character is still in, and so cannot start another."""

    view: ContestView


def _contestant(character: Character) -> Contestant:
    return roster.capable(character, Contestant, "contests or checks")  # type: ignore[type-abstract]


def _approach(seat: Seat, character: Character, formula: Formula, fit: Fit | None) -> Approach:
    return _contestant(character).approach(formula, rolls.situation(seat, character, fit))


def _require_fair(seat: Seat, formula: Formula) -> None:
    """A contest can leave another character with lasting checks."""
    if sum(term.value for term in formula.terms if not term.trait) > MOST_BONUS:
        seat.require_gm(f"add more than +{MOST_BONUS} to an approach against another character")


async def _view(seat: Seat, contest: Contest) -> ContestView:
    first = await seat.get(stores.characters, contest.character_id, "character")
    other = contest.opponent_id
    second = await seat.get(stores.characters, other, "character") if other else None
    return ContestView(contest, (first, second))


async def _load(seat: Seat, contest_id: int, *statuses: str) -> ContestView:
    contest = await seat.get(stores.contests, contest_id, "contest")
    if contest.status not in statuses:
        raise Outdated("That contest has moved on.")
    return await _view(seat, contest)


@reads
async def show(seat: Seat, contest_id: int) -> ContestView:
    return await _view(seat, await seat.get(stores.contests, contest_id, "contest"))


@writes
async def start(
    seat: Seat, who: Who, what: str, against: str, effect: int, fit: Fit | None
) -> ContestView | AlreadyInContest:
    character = await roster.playing(seat, who)
    _contestant(character)
    if running := await queries.contest_of.first(seat.tx, character=character.id):
        return AlreadyInContest(await _view(seat, running))
    formula, fit = rolls.terms_of(character, what, fit)
    own = _approach(seat, character, formula, fit)
    opponent = None
    other = UNCHOSEN
    if (rating := targets.as_number(against)) is not None:
        other = Approach(label="Rating", modifier=rating)
    else:
        opponent = roster.in_play(await roster.find(seat, against))
        _contestant(opponent)
        _require_fair(seat, formula)
        if opponent.id == character.id:
            raise Refusal(f"{character.name} needs someone else, or a rating, to contest.")
        if await queries.contest_of.first(seat.tx, character=opponent.id):
            raise Refusal(f"{opponent.name} is in another contest. That must end first.")
    contest = Contest(
        campaign_id=seat.campaign.id,
        character_id=character.id,
        opponent_id=opponent.id if opponent else None,
        state=FullContest(sides=(Side(approach=own), Side(approach=other)), effect=effect),
        status="challenged" if opponent else "open",
        updated_at=seat.now,
    )
    return ContestView(await stores.contests.add(seat.tx, contest), (character, opponent))


def _side(seat: Seat, view: ContestView) -> tuple[int, Character]:
    """The side that the caller plays or, for a GM who plays both or neither, whoever is up."""
    sides = {n: character for n, character in enumerate(view.sides) if character}
    up = 1 if view.contest.status == "challenged" else view.contest.state.turn
    plays = [
        n
        for n, c in sides.items()
        if c.owner_id == seat.user_id or (c.owner_id is None and seat.is_gm)
    ]
    side = plays[0] if len(plays) == 1 and view.contest.status == "open" else up
    if not roster.acts_for(seat, sides[side]):
        raise Refusal(f"That is for {sides[side].name}'s player, or a GM.")
    return side, sides[side]


@reads
async def chooser(seat: Seat, contest_id: int) -> tuple[int, Character, Approach]:
    """Whose approach the caller would choose, and what it is so far."""
    view = await _load(seat, contest_id, "challenged", "open")
    side, character = _side(seat, view)
    return side, character, view.contest.state.sides[side].approach


@writes
async def choose_approach(
    seat: Seat, contest_id: int, side: int, what: str, fit: Fit | None
) -> ContestView:
    """Change an approach or, by choosing a first one, accept a challenge."""
    view = await _load(seat, contest_id, "challenged", "open")
    if (chosen := _side(seat, view))[0] != side:
        raise Outdated("The turn has passed since that form was opened.")
    formula, fit = rolls.terms_of(chosen[1], what, fit)
    if view.contest.opponent_id:
        _require_fair(seat, formula)
    approach = _approach(seat, chosen[1], formula, fit)
    return await _save(seat, view, view.contest.state.approaching(side, approach))


@writes
async def call_off(seat: Seat, contest_id: int) -> ContestView:
    view = await _load(seat, contest_id, "challenged")
    if not any(side and roster.acts_for(seat, side) for side in view.sides):
        raise Refusal("Only the two sides' players, or a GM, can call that off.")
    return view._replace(
        contest=await stores.contests.change(seat.tx, view.contest, status="declined")
    )


@writes
async def roll(seat: Seat, contest_id: int, rolls_seen: int) -> ContestView:
    view = await _load(seat, contest_id, "open")
    up = view.sides[view.contest.state.turn]
    if view.contest.rolls != rolls_seen or up is None:
        raise Outdated("That roll has been made.")
    if not roster.acts_for(seat, up):
        raise Refusal(f"It is {up.name}'s turn.")
    return await _exchange(seat, view, view.contest.state)


async def _exchange(seat: Seat, view: ContestView, state: FullContest) -> ContestView:
    state = state.roll(view.rules, view.play_states, seat.caller.chance)
    if state.loser is None and view.sides[state.turn] is None:
        state = state.roll(view.rules, view.play_states, seat.caller.chance)
    return await _save(seat, view, state, rolled=True)


@writes
async def concede(seat: Seat, contest_id: int) -> ContestView:
    view = await _load(seat, contest_id, "open")
    return await _save(seat, view, view.contest.state.concede(_side(seat, view)[0]))


async def _save(
    seat: Seat, view: ContestView, state: FullContest, *, rolled: bool = False
) -> ContestView:
    if is_over := state.loser is not None:
        for character, side in zip(view.sides, state.sides, strict=True):
            if character and (count := view.rules.severe_checks(side)):
                scarred = view.rules.play_state_after(side, character.play_state)
                await history.set_play_state(seat, character, scarred, ChecksTaken(count=count))
    contest = await stores.contests.change(
        seat.tx,
        view.contest,
        state=state,
        status="over" if is_over else "open",
        rolls=view.contest.rolls + rolled,
        updated_at=seat.now,
    )
    return view._replace(contest=contest)


async def press_on(seat: Seat, character: Character, formula: Formula) -> ContestView | None:
    """Take this approach in the character's contest, if there is one, and roll if they are up."""
    contest = await queries.contest_of.first(seat.tx, character=character.id)
    if contest is None or contest.status != "open":
        return None
    view = await _view(seat, contest)
    side = int(contest.opponent_id == character.id)
    state = contest.state.approaching(side, _approach(seat, character, formula, None))
    return await (_exchange(seat, view, state) if state.turn == side else _save(seat, view, state))


@reads
async def checks_of(seat: Seat, who: Who) -> Character:
    character = await roster.visible(seat, who)
    _contestant(character)
    return character


@writes
async def set_checks(seat: Seat, who: Who, count: int, sphere: str | None) -> Character:
    """With no sphere, a count hinders every roll and 0 clears them all."""
    seat.require_gm("set or clear severe checks")
    character = await roster.playing(seat, who)
    if sphere not in (*_contestant(character).own_spheres(), None):
        raise Refusal(f"{character.name} has no spheres, so leave sphere out.")
    play_state = character.play_state
    if not (sphere or count):
        play_state = play_state.replace(severe_checks={})
    play_state = play_state.with_severe_checks(sphere or EVERY_SPHERE, count)
    return await history.set_play_state(
        seat, character, play_state, ChecksSet(count=count, sphere=sphere)
    )
