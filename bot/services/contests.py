"""Full contests, and the severe checks that they leave."""

from typing import NamedTuple

from bot.db import queries, stores
from bot.db.changes import Reveal
from bot.db.records import Campaign, Character, Contest
from bot.services import opponents, requests, revisions, rolls, roster
from bot.services.rolls import Rolled
from bot.services.roster import Who
from bot.services.seat import Outdated, Seat, reads, writes
from rules.core.play_state import PlayState, Sphere
from rules.core.refusal import Refusal
from rules.core.rolls import Fit, Formula
from rules.core.text import plural, same_name
from rules.mechanics.contests import Approach, Contestant, FullContest, Side

MOST_BONUS = 3
UNCHOSEN = Approach(label="", modifier=0)


class Bout(NamedTuple):
    contest: Contest
    # The second is None against a rating.
    sides: tuple[Character, Character | None]
    campaign: Campaign

    @property
    def conditions(self) -> list[PlayState]:
        return [side.condition if side else PlayState() for side in self.sides]


class Engaged(NamedTuple):
    """The contest that a character is still in, and so cannot start another."""

    bout: Bout


def _contestant(character: Character) -> Contestant:
    return roster.capable(character, Contestant, "contests or checks")  # type: ignore[type-abstract]


def _approach(seat: Seat, character: Character, formula: Formula, fit: Fit | None) -> Approach:
    sheet = _contestant(character)
    if formula.dice:
        raise Refusal("A contest rolls its own d12. Name only traits and modifiers.")
    return sheet.approach(formula, rolls.situation(seat, character, fit))


def _require_fair(seat: Seat, formula: Formula) -> None:
    """A contest can leave another character with lasting checks."""
    if sum(term.value for term in formula.terms if not term.trait) > MOST_BONUS:
        seat.require_gm(f"add more than +{MOST_BONUS} to an approach against another character")


async def _bout(seat: Seat, contest: Contest) -> Bout:
    first = await seat.get(stores.characters, contest.character_id, "character")
    other = contest.opponent_id
    second = await seat.get(stores.characters, other, "character") if other else None
    return Bout(contest, (first, second), seat.campaign)


async def _load(seat: Seat, contest_id: int, *statuses: str) -> Bout:
    contest = await seat.get(stores.contests, contest_id, "contest")
    if contest.status not in statuses:
        raise Outdated("That contest has moved on.")
    return await _bout(seat, contest)


@reads
async def show(seat: Seat, contest_id: int) -> Bout:
    return await _bout(seat, await seat.get(stores.contests, contest_id, "contest"))


@writes
async def start(
    seat: Seat, who: Who, what: str, against: str, effect: int, fit: Fit | None
) -> Bout | Engaged:
    character = await roster.playing(seat, who)
    _contestant(character)
    if running := await queries.contest_of.first(seat.tx, character=character.id):
        return Engaged(await _bout(seat, running))
    formula = rolls.formula_of(character, what)
    own = _approach(seat, character, formula, fit)
    opponent, other = None, UNCHOSEN
    if (rating := opponents.as_number(against)) is not None:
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
    return Bout(await stores.contests.add(seat.tx, contest), (character, opponent), seat.campaign)


def _side(seat: Seat, bout: Bout) -> tuple[int, Character]:
    """The side that the caller plays or, for a GM who plays both or neither, whoever is up."""
    sides = {n: character for n, character in enumerate(bout.sides) if character}
    up = 1 if bout.contest.status == "challenged" else bout.contest.state.turn
    plays = [
        n for n, c in sides.items() if c.owner_id == seat.user_id or (c.sheet.npc and seat.is_gm)
    ]
    side = plays[0] if len(plays) == 1 and bout.contest.status == "open" else up
    if not roster.acts_for(seat, sides[side]):
        raise Refusal(f"That is for {sides[side].name}'s player, or a GM.")
    return side, sides[side]


@reads
async def chooser(seat: Seat, contest_id: int) -> tuple[int, Character, Approach]:
    """Whose approach the caller would choose, and what it is so far."""
    bout = await _load(seat, contest_id, "challenged", "open")
    side, character = _side(seat, bout)
    return side, character, bout.contest.state.sides[side].approach


@writes
async def choose_approach(
    seat: Seat, contest_id: int, side: int, what: str, fit: Fit | None
) -> Bout:
    """Change an approach or, by choosing a first one, accept a challenge."""
    bout = await _load(seat, contest_id, "challenged", "open")
    if (chosen := _side(seat, bout))[0] != side:
        raise Outdated("The turn has passed since that form was opened.")
    formula = rolls.formula_of(chosen[1], what)
    if bout.contest.opponent_id:
        _require_fair(seat, formula)
    approach = _approach(seat, chosen[1], formula, fit)
    return await _save(seat, bout, bout.contest.state.approaching(side, approach))


@writes
async def call_off(seat: Seat, contest_id: int) -> Bout:
    bout = await _load(seat, contest_id, "challenged")
    if not any(side and roster.acts_for(seat, side) for side in bout.sides):
        raise Refusal("Only the two sides' players, or a GM, can call that off.")
    return bout._replace(
        contest=await stores.contests.change(seat.tx, bout.contest, status="declined")
    )


@writes
async def roll(seat: Seat, contest_id: int, rolls_seen: int) -> Bout:
    bout = await _load(seat, contest_id, "open")
    up = bout.sides[bout.contest.state.turn]
    if bout.contest.rolls != rolls_seen or up is None:
        raise Outdated("That roll has been made.")
    if not roster.acts_for(seat, up):
        raise Refusal(f"It is {up.name}'s turn.")
    return await _exchange(seat, bout, bout.contest.state)


async def _exchange(seat: Seat, bout: Bout, state: FullContest) -> Bout:
    state = state.roll(bout.conditions, seat.caller.chance)
    if state.loser is None and bout.sides[state.turn] is None:
        state = state.roll(bout.conditions, seat.caller.chance)
    return await _save(seat, bout, state, rolled=True)


@writes
async def concede(seat: Seat, contest_id: int) -> Bout:
    bout = await _load(seat, contest_id, "open")
    return await _save(seat, bout, bout.contest.state.concede(_side(seat, bout)[0]))


async def _save(seat: Seat, bout: Bout, state: FullContest, *, rolled: bool = False) -> Bout:
    if is_over := state.loser is not None:
        for character, side in zip(bout.sides, state.sides, strict=True):
            if character and side.severe_checks:
                what = f"Took {plural(side.severe_checks, 'severe check')} in a contest"
                await revisions.set_condition(
                    seat, character, side.scarred(character.condition), what, is_play=False
                )
    contest = await stores.contests.change(
        seat.tx,
        bout.contest,
        state=state,
        status="over" if is_over else "open",
        rolls=bout.contest.rolls + rolled,
        updated_at=seat.now,
    )
    return bout._replace(contest=contest)


@writes
async def roll_revealed(seat: Seat, request_id: int) -> Rolled | Bout:
    """Roll a Theme that has just been revealed: in the character's contest, if there is one."""
    request, character, _ = await requests.find(seat, request_id)
    if not (character and isinstance(request.change, Reveal) and request.status == "approved"):
        raise Outdated("That Theme has not been approved.")
    character = await roster.playing(seat, character.id)
    traits = {trait.name: trait for trait in character.sheet.traits()}
    if request.change.rolled or not (name := same_name(request.change.theme, traits)):
        raise Outdated("That has been rolled, or has left the sheet. Use /roll for another.")
    await stores.requests.change(seat.tx, request, change=request.change.replace(rolled=True))
    formula = rolls.trait_formula(traits[name])
    contest = await queries.contest_of.first(seat.tx, character=character.id)
    if contest is None or contest.status != "open":
        return rolls.throw(seat, character, formula)
    bout, side = await _bout(seat, contest), int(contest.opponent_id == character.id)
    state = contest.state.approaching(side, _approach(seat, character, formula, None))
    return await (_exchange(seat, bout, state) if state.turn == side else _save(seat, bout, state))


@reads
async def checks_of(seat: Seat, who: Who) -> Character:
    character = await roster.visible(seat, who)
    _contestant(character)
    return character


@writes
async def set_checks(seat: Seat, who: Who, count: int, sphere: Sphere | None) -> Character:
    """With no sphere, a count hinders every roll and 0 clears them all."""
    seat.require_gm("set or clear severe checks")
    character = await roster.playing(seat, who)
    if sphere not in (*_contestant(character).common_defences(), "All", None):
        raise Refusal(f"{character.name} has no spheres, so leave sphere out.")
    condition = character.condition
    if not (sphere or count):
        condition = condition.replace(severe_checks={})
    what = f"Severe checks{f' ({sphere})' if sphere else ''} set to {count}"
    condition = condition.with_severe_checks(sphere or "All", count)
    return await revisions.set_condition(seat, character, condition, what, is_play=False)
