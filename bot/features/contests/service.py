"""Full contests, and the severe checks that they leave."""

from typing import NamedTuple

from bot.core import history, roster
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db import stores
from bot.db.records import Character, Contest
from bot.features.contests import progress, queries
from bot.features.contests.events import ChecksSet
from bot.features.contests.progress import ContestView, contestant
from bot.features.rolls import service as rolls
from bot.features.rolls import targets
from rules.core.play_state import EVERY_SPHERE
from rules.core.refusal import Refusal
from rules.core.rolls import Fit, Formula
from rules.core.text import tidy
from rules.mechanics.contests import MOST_SIDES, Approach, FullContest, Side

MOST_BONUS = 3
UNCHOSEN = Approach(label="", modifier=0)


class Challenge(NamedTuple):
    """A contest as it was typed."""

    what: str
    against: str
    effect: int = 1
    fit: Fit | None = None
    stakes: str = ""


class AlreadyInContest(NamedTuple):
    """The contest that a character is still in, and so cannot start another."""

    view: ContestView


def _approach(seat: Seat, character: Character, formula: Formula, fit: Fit | None) -> Approach:
    return contestant(character).approach(formula, rolls.situation(seat, character, fit))


def _typed_approach(
    seat: Seat, character: Character, what: str, fit: Fit | None, *, has_opponent: bool
) -> Approach:
    formula, fit = rolls.terms_of(character, what, fit)
    approach = _approach(seat, character, formula, fit)
    # A contest can leave another character with lasting checks.
    if has_opponent and sum(term.value for term in formula.terms if not term.trait) > MOST_BONUS:
        seat.require_gm(f"add more than +{MOST_BONUS} to an approach against another character")
    return approach


async def _require_free(seat: Seat, character: Character) -> None:
    contestant(character)
    if await progress.running(seat, character):
        raise Refusal(f"{character.name} is in another contest. That must end first.")


@reads
async def show(seat: Seat, contest_id: int) -> ContestView:
    return await progress.load(seat, contest_id)


@writes
async def start(seat: Seat, who: Who, typed: Challenge) -> ContestView | AlreadyInContest:
    character = await roster.playing(seat, who)
    contestant(character)
    if running := await progress.running(seat, character):
        return AlreadyInContest(await progress.store(seat, running))
    rating = targets.as_number(typed.against)
    own = _typed_approach(seat, character, typed.what, typed.fit, has_opponent=rating is None)
    opponent = None
    if rating is None:
        opponent = roster.in_play(await roster.find(seat, typed.against))
        if opponent.id == character.id:
            raise Refusal(f"{character.name} needs someone else, or a rating, to contest.")
        if await progress.running(seat, opponent):
            raise Refusal(
                f"{opponent.name} is in another contest. Press Join on its card, or let it end."
            )
        contestant(opponent)
    other = UNCHOSEN if rating is None else Approach(label="Rating", modifier=rating)
    contest = Contest(
        campaign_id=seat.campaign.id,
        character_id=character.id,
        opponent_id=opponent.id if opponent else None,
        state=FullContest(sides=(Side(approach=own), Side(approach=other)), effect=typed.effect),
        status="challenged" if opponent else "open",
        stakes=tidy(typed.stakes, "What is at stake"),
        stakes_channel_id=seat.caller.channel_id,
        channel_id=seat.caller.channel_id,
        updated_at=seat.now,
    )
    contest = await stores.contests.add(seat.tx, contest)
    seat.note_message_on(stores.contests, contest)
    for side, each in enumerate(filter(None, (character, opponent))):
        await progress.enter(seat, contest, each, side)
    return ContestView(contest, (character, opponent), contest.stakes)


async def _joiner(seat: Seat, view: ContestView, character_id: int | None) -> Character:
    if view.opposition is None:
        raise Refusal("A contest between two players' characters is theirs alone.")
    if not (character_id or seat.active()):
        raise Refusal("Join is for the players' characters. Make one with /char create.")
    character = await roster.playing(seat, character_id)
    if any(each and each.id == character.id for each in view.sides):
        raise Outdated(f"{character.name} has joined this contest already.")
    if len(view.sides) >= MOST_SIDES:
        raise Refusal(f"At most {MOST_SIDES - 1} characters face one opposition.")
    await _require_free(seat, character)
    return character


@reads
async def joiner(seat: Seat, contest_id: int) -> Character:
    return await _joiner(seat, await progress.load(seat, contest_id, "open"), None)


@writes
async def join(
    seat: Seat, contest_id: int, character_id: int, what: str, fit: Fit | None
) -> ContestView:
    view = await progress.load(seat, contest_id, "open")
    character = await _joiner(seat, view, character_id)
    has_opponent = view.contest.opponent_id is not None
    approach = _typed_approach(seat, character, what, fit, has_opponent=has_opponent)
    await progress.enter(seat, view.contest, character, len(view.sides))
    assert view.opposition is not None
    state = view.state.joined(approach, against=view.opposition)
    return await progress.save(seat, view._replace(sides=(*view.sides, character)), state)


def _require_acting_for(seat: Seat, character: Character | None) -> None:
    if character is None:
        seat.require_gm("speak for the opposition")
    elif not roster.acts_for(seat, character):
        raise Refusal(f"That is for {character.name}'s player, or a GM.")


def _require_no_defeat(view: ContestView) -> None:
    if view.state.beaten is not None and (beaten := view.sides[view.state.beaten]):
        raise Outdated(f"The contest waits for {beaten.name} to reveal a Theme, or accept defeat.")


def _side(seat: Seat, view: ContestView) -> tuple[int, Character]:
    """The side that the caller plays or, for a GM who plays several or none, whoever is up."""
    _require_no_defeat(view)
    up = 1 if view.contest.status == "challenged" else view.state.turn
    plays = [
        n
        for n in view.state.standing()
        if (each := view.sides[n])
        and (each.owner_id == seat.user_id or (each.owner_id is None and seat.is_gm))
    ]
    side = plays[0] if plays and up not in plays and view.contest.status == "open" else up
    character = view.sides[side]
    assert character
    _require_acting_for(seat, character)
    return side, character


@reads
async def chooser(seat: Seat, contest_id: int) -> tuple[int, Character, Approach]:
    """Whose approach the caller would choose, and what it is so far."""
    view = await progress.load(seat, contest_id, "challenged", "open")
    side, character = _side(seat, view)
    return side, character, view.state.sides[side].approach


@writes
async def choose_approach(
    seat: Seat, contest_id: int, side: int, what: str, fit: Fit | None
) -> ContestView:
    """Change an approach or, by choosing a first one, accept a challenge."""
    view = await progress.load(seat, contest_id, "challenged", "open")
    if (chosen := _side(seat, view))[0] != side:
        raise Outdated("The turn has passed since that form was opened.")
    has_opponent = view.contest.opponent_id is not None
    approach = _typed_approach(seat, chosen[1], what, fit, has_opponent=has_opponent)
    return await progress.save(seat, view, view.state.approaching(side, approach))


@writes
async def roll(seat: Seat, contest_id: int, rolls_seen: int) -> ContestView:
    view = await progress.load(seat, contest_id, "open")
    up = view.sides[view.state.turn]
    if view.contest.rolls != rolls_seen or up is None:
        raise Outdated("That roll has been made.")
    _require_no_defeat(view)
    if not roster.acts_for(seat, up):
        raise Refusal(f"It is {up.name}'s turn.")
    return await progress.exchange(seat, view, view.state)


@writes
async def accept_defeat(seat: Seat, contest_id: int, rolls_seen: int) -> ContestView:
    view = await progress.load(seat, contest_id, "open")
    if view.contest.rolls != rolls_seen or view.state.beaten is None:
        raise Outdated("That defeat has been settled.")
    _require_acting_for(seat, view.sides[view.state.beaten])
    return await progress.save(seat, view, view.state.defeat_accepted())


@reads
async def ways_out(seat: Seat, contest_id: int) -> tuple[ContestView, list[int]]:
    """The sides that the caller could concede for."""
    view = await progress.load(seat, contest_id, "open")
    sides = [
        n
        for n in view.state.standing()
        if seat.is_gm or ((each := view.sides[n]) and roster.acts_for(seat, each))
    ]
    if not sides:
        raise Refusal("Only the players in this contest, or a GM, can concede.")
    return view, sides


async def _done_before(seat: Seat, view: ContestView) -> ContestView:
    """If the answer that said so was lost, the table has yet to see it."""
    if view.contest.message_id:
        raise Outdated("That contest has moved on.")
    return await progress.store(seat, view)


@writes
async def concede(seat: Seat, contest_id: int, side: int) -> ContestView:
    view = await progress.load(seat, contest_id, "open", "over")
    if not 0 <= side < len(view.sides):
        raise Outdated("That contest has no such side.")
    _require_acting_for(seat, view.sides[side])
    if side not in view.state.standing():
        return await _done_before(seat, view)
    return await progress.save(seat, view, view.state.concede(side))


@writes
async def call_off(seat: Seat, contest_id: int) -> ContestView:
    """Nobody wins, and nobody who is still in it keeps a check."""
    view = await progress.load(seat, contest_id, "challenged", "open", "declined")
    if not any(side and roster.acts_for(seat, side) for side in view.sides):
        raise Refusal("Only the two sides' players, or a GM, can call that off.")
    if view.contest.status == "declined":
        return await _done_before(seat, view)
    if view.contest.status == "open" and not seat.is_gm:
        raise Outdated("That contest has begun, and only a GM can call it off.")
    return await progress.store(seat, view, status="declined")


async def defeat_of(seat: Seat, character: Character) -> ContestView | None:
    """The contest that waits for this character to reveal a Theme."""
    view = await progress.running(seat, character)
    beaten = view.sides[view.state.beaten] if view and view.state.beaten is not None else None
    return view if beaten and beaten.id == character.id else None


async def press_on(
    seat: Seat, character: Character, formula: Formula, fit: Fit | None, revealed_at: int | None
) -> ContestView | None:
    """Take this approach in the character's contest, if there is one, and roll if they are up.

    A Theme that was revealed since their defeat takes back the roll that beat them.
    """
    view = await progress.running(seat, character)
    if view is None or view.contest.status != "open":
        return None
    side = next(n for n, each in enumerate(view.sides) if each and each.id == character.id)
    state = view.state.approaching(side, _approach(seat, character, formula, fit))
    if state.beaten == side and (revealed_at or 0) >= view.contest.updated_at:
        return await progress.exchange(seat, view, state.taken_back(), is_final=True)
    _require_no_defeat(view)
    return await (progress.exchange if state.turn == side else progress.save)(seat, view, state)


@reads
async def latest(seat: Seat, character_id: int) -> ContestView | None:
    """As it is drawn in its own channel, wherever the caller is."""
    if (contest := await queries.latest_of.first(seat.tx, character=character_id)) is None:
        return None
    stakes = contest.stakes if contest.stakes_channel_id == contest.channel_id else ""
    return (await progress.view_of(seat, contest))._replace(stakes=stakes)


async def shown_again(seat: Seat, contest_id: int) -> ContestView:
    return await progress.store(seat, await progress.load(seat, contest_id))


@reads
async def checks_of(seat: Seat, who: Who) -> Character:
    character = await roster.visible(seat, who)
    contestant(character)
    return character


@writes
async def set_checks(
    seat: Seat, who: Who, count: int, sphere: str | None, *, seen: int = 0
) -> Character:
    """With no sphere, a count hinders every roll and 0 clears them all."""
    seat.require_gm("set or clear severe checks")
    character = await roster.playing(seat, who)
    if sphere not in (*contestant(character).own_spheres(), None):
        raise Refusal(f"{character.name} has no spheres, so leave sphere out.")
    play_state = character.play_state
    if play_state.severe_checks and seen not in (0, digest(play_state.severe_checks)):
        raise Outdated(f"{character.name}'s severe checks have changed since. See /checks.")
    if not (sphere or count):
        play_state = play_state.replace(severe_checks={})
    play_state = play_state.with_severe_checks(sphere or EVERY_SPHERE, count)
    return await history.set_play_state(
        seat, character, play_state, ChecksSet(count=count, sphere=sphere)
    )
