"""The roll that hangs on a reveal or a ruling."""

from bot.core.seat import Seat
from bot.db.records import Character
from bot.features.calls import cards as call_cards
from bot.features.calls import second_chance
from bot.features.calls import service as calls
from bot.features.contests import service as contests
from bot.features.requests.kinds import RequestView, Rewordable
from bot.routes import themes as routes
from bot.ui.cards import PRIMARY, Button
from bot.ui.markdown import escape
from rules.core.refusal import Refusal
from rules.core.values import Value


class Stake(Value):
    """A call's roll, which has failed if it has an outcome, or else a defeat in a contest."""

    call_id: int = 0
    contest_id: int = 0
    # How many rolls the contest had had, which tells one defeat from the next.
    rolls: int = 0
    what: str = ""
    against: str = ""
    outcome: str = ""
    # A defeat that no longer waited by the time that its reveal was approved.
    settled: bool = False

    def line(self, *, with_story: bool) -> str:
        what = f"**{escape(self.what)}**" if self.what and with_story else ""
        if self.contest_id:
            defeat = "⚔️ The defeat stands" if self.settled else "⚔️ A defeat hangs on this"
            return " · ".join(filter(None, (defeat, what)))
        opening = "🎲 A second chance hangs on this" if self.outcome else "🎲 A roll waits on this"
        parts = (what, escape(self.outcome), escape(self.against) if with_story else "")
        return f"{opening}\n{' · '.join(filter(None, parts))}".strip()


class Rollable(Rewordable):
    """A request about a Theme, which can be rolled once when it is approved."""

    theme: str
    stake: Stake | None = None
    rolled: bool = False
    # Where that roll went.
    attempt_id: int = 0
    contest_id: int = 0

    def stake_line(self, view: RequestView) -> str | None:
        is_live = view.request.status not in ("declined", "withdrawn", "void") and not self.rolled
        if not (self.stake and is_live):
            return None
        # Set apart, or it reads as the end of the story above it.
        return f"\n{self.stake.line(with_story=view.shows_story)}"

    def next_steps(self, view: RequestView) -> list[Button]:
        roll = Button("Roll it", routes.roll_it(view.request.id), PRIMARY, "🎲")
        return [] if self.rolled or (self.stake and self.stake.settled) else [roll]


async def of_call(seat: Seat, character: Character, call_id: int) -> Stake:
    call = await calls.here(seat, call_id)
    if (await calls.roller(seat, call, character.id)).id != character.id:
        raise Refusal(f"That roll is not {character.name}'s.")
    failed = await second_chance.open_to_reveal(seat, call, character)
    return Stake(
        call_id=call.id,
        what=call.what,
        against=call_cards.against(call.opposition),
        outcome=failed.showing.outcome if failed else "",
    )


async def of_reveal(seat: Seat, character: Character, call_id: int) -> Stake | None:
    """A defeat waits for any reveal, however that is asked for."""
    if call_id:
        return await of_call(seat, character, call_id)
    if view := await contests.defeat_of(seat, character):
        return Stake(contest_id=view.contest.id, rolls=view.contest.rolls, what=view.stakes)
    return None


async def as_it_stands(seat: Seat, character: Character, stake: Stake | None) -> Stake | None:
    """A defeat may be settled while its reveal waits for the GM."""
    if not (stake and stake.contest_id):
        return stake
    view = await contests.defeat_of(seat, character)
    still_waits = view and (view.contest.id, view.contest.rolls) == (stake.contest_id, stake.rolls)
    return stake.replace(settled=not still_waits)
