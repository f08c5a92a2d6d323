"""The one way from a roll as it was asked for to a check that can be rolled.

A roll that starts with a trait or with the game's own dice is a check, and further dice are a
bonus. One that starts with other dice is a plain sum. What it is rolled against changes neither.
"""

from dataclasses import replace

from rules.core.checks import Check
from rules.core.dice import MOST_DICE, Dice, Edge
from rules.core.refusal import Refusal
from rules.core.rolls import Expression, Formula, Product, stands_for
from rules.core.sheet import Sheet, Situation

# Advantage twice over. With more to choose from, the dice are as good as a chosen number.
MOST_SPARE_DICE = 2


def prepare(expression: Expression, sheet: Sheet | None, situation: Situation) -> Check:
    """The situation's opposition and fit come before any that the expression names."""
    formula = expression.formula
    against = expression.against if situation.against is None else situation.against
    if sheet and (not formula.dice or _is_check(formula, sheet.game_dice(situation))):
        fit = situation.fit or expression.fit
        if (against, fit) != (situation.against, situation.fit):
            situation = replace(situation, against=against, fit=fit)
        check = sheet.check(formula, situation)
    elif formula.dice:
        check = Check(formula, against, is_plain=True)
    else:
        raise Refusal("Roll some dice, such as 2d6+1, or make a character with /char create.")
    if expression.edge:
        check = _with_edge(check, expression.edge)
    if expression.repeats:
        count = sum(dice.count for dice in check.formula.dice) * expression.repeats
        if count > MOST_DICE:
            raise Refusal(f"Roll at most {MOST_DICE} dice, not {count:,}.")
    return check


def _with_edge(check: Check, edge: Edge) -> Check:
    edged = check.formula.with_edge(edge)
    if check.is_plain and (dice := check.formula.dice[0]).count > 1:
        raise Refusal(
            f"Is {edge} on {dice} one more die, or a second try? "
            f"Type {dice.with_edge(edge)} for one more die, or 2#{dice} for two tries."
        )
    return replace(check, formula=edged)


def _is_check(formula: Formula, own: Formula) -> bool:
    """Numbers decide nothing: `2 + d6` starts with a d6, and `+2` alone is a check."""
    first = next((leaf for leaf in formula.leaves() if isinstance(leaf, Dice) or leaf.trait), None)
    multiplied = Formula(tuple(part for part in formula.parts if isinstance(part, Product))).dice
    if isinstance(first, Dice):
        names_them_all = len(formula.on(own).dice) == len(formula.dice)
        return names_them_all and any(stands_for(first, dice) for dice in own.dice)
    for dice in multiplied:
        if any(stands_for(dice, each) for each in own.dice):
            raise Refusal(f"A check's {dice} is not multiplied. For a plain sum, start with it.")
    return True


def is_left_to_chance(check: Check, own: Formula) -> bool:
    """Whether the game's dice decide it. If not, it could be aimed to find a hidden number."""
    if check.is_plain:
        return False
    return all(
        rolled.count <= usual.count + MOST_SPARE_DICE
        and (rolled.reroll_once or rolled.reroll_up_to <= usual.reroll_up_to)
        for rolled, usual in zip(check.formula.dice, own.dice, strict=False)
    )
