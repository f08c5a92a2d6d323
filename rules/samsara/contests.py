"""Contests on the d12: one roll read by its descriptor, or an exchange of checks."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from rules.core.checks import Check
from rules.core.dice import Dice
from rules.core.play_state import EVERY_SPHERE, PlayState
from rules.core.rolls import Formula, Term
from rules.core.sheet import Situation
from rules.core.values import LARGEST
from rules.mechanics.contests import ContestRules, Exchange, FullContest, Side

D12 = Dice(1, 12)
GAME_DICE = Formula((D12,))
SUCCESS = 7
CHECKS_PER_SEVERE = 3
SPHERES = ("Physical", "Mental", "Social")


def descriptor(margin: int) -> str:
    """Read a total by how far it lies from 7, in bands of three."""
    steps = margin if margin >= 0 else -margin - 1
    degree = ("Simple", "Full", "Spectacular")[min(steps // 3, 2)]
    return f"{degree} {'success' if margin >= 0 else 'failure'}"


def simple_contest(formula: Formula, spheres: Sequence[str], situation: Situation) -> Check:
    severe = sum(
        count
        for sphere, count in situation.play_state.severe_checks.items()
        if sphere in (*spheres, EVERY_SPHERE) or EVERY_SPHERE in spheres
    )
    hindrances = (Term("Checks", -situation.checks), Term("Severe checks", -severe))
    hindered = formula + Formula(tuple(term for term in hindrances if term.value))
    return Check(hindered.on(GAME_DICE), situation.against, SUCCESS, descriptor)


class SamsaraContestRules(ContestRules):
    def check(self, own: Side, other: Side, play_state: PlayState) -> Check:
        """Checks hinder their holder's rolls, and leave their defence alone."""
        situation = Situation({}, play_state, other.approach.modifier, checks=own.checks)
        formula = Formula((Term("", own.approach.modifier),))
        return simple_contest(formula, own.approach.spheres, situation)

    def checks_given(self, total: int, effect: int) -> int:
        """Checks for the opponent after a success, or for the roller after a failure."""
        base = Fraction(total - 6 if total >= SUCCESS else 7 - total, 3)
        return ceil(min(base, Fraction(3)) * effect)

    def hurt(self, exchange: Exchange) -> int:
        return exchange.defender if exchange.total >= SUCCESS else exchange.roller

    def outcome(self, exchange: Exchange) -> str:
        return descriptor(exchange.total - SUCCESS)

    def is_hopeless(self, check: Check) -> bool:
        return D12.sides + check.modifier < SUCCESS

    def why_lost(self, contest: FullContest) -> str:
        return "concedes" if contest.conceded else f"cannot reach {SUCCESS} any more"

    def severe_checks(self, side: Side) -> int:
        return side.checks // CHECKS_PER_SEVERE

    def play_state_after(self, side: Side, play_state: PlayState) -> PlayState:
        sphere = side.approach.spheres[0] if side.approach.spheres else EVERY_SPHERE
        count = play_state.severe_checks.get(sphere, 0) + self.severe_checks(side)
        return play_state.with_severe_checks(sphere, min(count, LARGEST))
