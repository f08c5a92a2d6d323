"""A roll: its kind, each term, the dice, the outcome and the odds that it had."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from bot.core.audiences import GMS, TABLE, audience_of
from bot.features.characters.reveal_buttons import ideas_button, reveal_button
from bot.features.rolls.service import AmbiguousRoll, Rolled
from bot.routes import rolls as routes
from bot.routes import themes as theme_routes
from bot.ui.cards import (
    BLUE,
    GOLD,
    GREEN,
    LONGEST_CUSTOM_ID,
    RED,
    Button,
    Card,
    Reply,
    can_be_sent,
    post,
    post_typed,
    whisper,
)
from bot.ui.markdown import brief, escape, small
from rules.core.checks import Check, Roll
from rules.core.dice import MOST_DICE, Dice, Throw
from rules.core.rolls import Part, Product, Result, is_subtracted
from rules.core.text import numeral, signed
from rules.mechanics.calls import Extras

PLAIN_FRACTION = 400
LONGEST_PART = 300
TAKES_BACK = "A new Theme takes the roll back."


@lru_cache(maxsize=256)
def chance(odds: Fraction | None) -> str:
    if odds is None:
        return ""
    if odds in (0, 1):
        return "certain" if odds else "no chance"
    percent = round(odds * 100)
    rounded = {0: "under 1%", 100: "over 99%"}.get(percent, f"{percent}%")
    if odds.denominator > PLAIN_FRACTION:
        return f"{rounded} chance"
    return f"{rounded} chance ({odds.numerator} in {odds.denominator})"


def _faces(throws: Sequence[Throw]) -> str:
    """Those that were dropped or rolled again are struck out."""
    shown = [
        numeral(face.value) if face.counts else f"~~{numeral(face.value)}~~"
        for throw in throws
        for face in throw.faces
    ]
    return ", ".join(shown if len(shown) <= MOST_DICE else [*shown[:MOST_DICE], "…"])


def summary(roll: Roll) -> str:
    """The dice and traits behind an amount, in small print."""
    formula = roll.check.formula
    terms = brief(str(formula), LONGEST_PART) if any(term.trait for term in formula.terms) else ""
    dice = f"🎲 {_faces(roll.throws)}" if roll.throws else ""
    return small(dice, terms) if dice or terms else ""


def _name(part: Part) -> str:
    if isinstance(part, Dice):
        return brief(f"{part} {part.label}", LONGEST_PART)
    return brief(str(part) if isinstance(part, Product) else part.label, LONGEST_PART)


def _rolled_part(result: Result) -> str:
    part, value, throws = result
    if not throws:
        return f"**{signed(value)}** {_name(part)}".rstrip()
    is_one_die = isinstance(part, Dice) and len(throws[0].faces) == 1
    each = "" if is_one_die else f" ({_faces(throws)})"
    return f"🎲 **{numeral(value)}** on {_name(part)}{each}"


def _unrolled_part(result: Result) -> str:
    if not result.throws:
        return _rolled_part(result)
    return f"🎲 {'−' * is_subtracted(result.part)}{_name(result.part)}"


def _one_of_many(roll: Roll) -> str:
    parts = (f"**{numeral(roll.total)}**", roll.outcome, f"🎲 {_faces(roll.throws)}")
    return " · ".join(filter(None, parts))


def _workings(rolled: Rolled) -> Iterator[str]:
    first, *others = rolled.rolls
    yield from map(_unrolled_part if others else _rolled_part, first.results)
    if opposition := rolled.check.opposition:
        yield f"**{signed(-opposition)}** Opposition"
    if others:
        yield from map(_one_of_many, rolled.rolls)
    elif rolled.check.against is None and rolled.check.threshold is not None:
        margin = first.total - rolled.check.threshold
        yield f"Unopposed. Beats **{signed(margin)}** or less."


def _notes(check: Check, *, with_odds: bool) -> Iterator[str]:
    kind = "Plain sum" if check.is_plain else "Check"
    if with_odds and check.target is not None:
        yield small(kind, f"Needed {numeral(check.target)}", chance(check.odds()))
    else:
        yield small(kind)
    if check.note:
        yield small(check.note)


def _saving(rolled: Rolled) -> str:
    left_out = ", without its target" if rolled.target and rolled.expression.against is None else ""
    return small(f"It is saved as {escape(rolled.saved_as)}{left_out}. See `/rolls`.")


def _versus(rolled: Rolled, *, hidden: bool) -> str:
    if (target := rolled.target) is None:
        return ""
    written = numeral if rolled.check.threshold is None else signed
    number = "" if hidden else written(target.value)
    label = escape(target.label)
    named = f"{label} ({number})" if label and number else label or number
    return f" against {named}" if named else ""


def _headline(rolls: Sequence[Roll], *, with_totals: bool) -> str:
    totals = ", ".join(numeral(roll.total) for roll in rolls) if with_totals else ""
    outcome = rolls[0].outcome
    if outcome and len(rolls) > 1:
        return f"{sum(bool(roll.succeeded) for roll in rolls)} of {len(rolls)} succeeded"
    return " · ".join(filter(None, (totals, outcome)))


def _second_chance(rolled: Rolled) -> list[Button]:
    """The label, and then any bonus dice, give way to what a button can carry."""
    assert rolled.character
    assert rolled.target
    extras = Extras.of(rolled.expression)
    roll = (rolled.target.reference, rolled.rolls[0].outcome, extras.bonus)
    label = rolled.expression.label[:LONGEST_CUSTOM_ID]
    tails = [(extras.dice, label[:end]) for end in range(len(label), -1, -1)]
    for dice, label in (*tails, ("", "")):
        reveal, ideas = (
            theme_routes.reveal_for_failure(
                rolled.character.id, with_ideas, *roll, dice, extras.edge or "", label
            )
            for with_ideas in (False, True)
        )
        if can_be_sent([reveal_button(reveal)]):
            break
    return [reveal_button(reveal), ideas_button(ideas)]


def card(rolled: Rolled, *, for_gm: bool = False) -> Card:
    """Unless it is for a GM's eyes, leave out whatever would give an NPC's numbers away."""
    character, check = rolled.character, rolled.check
    secret_roller = not for_gm and character is not None and audience_of(character).is_secret
    secret_target = not for_gm and rolled.target is not None and rolled.target.secret
    secret_total = secret_roller or (not for_gm and rolled.total_is_secret)
    who = f"**{escape(character.name)}** rolls" if character else "Rolled"
    head = f"{who}{_versus(rolled, hidden=secret_roller or secret_target)}"
    body: list[str] = []
    if not secret_roller:
        if label := rolled.expression.label:
            head += f" · {brief(label, LONGEST_PART)}"
        body += map(_unrolled_part, rolled.rolls[0].results) if secret_total else _workings(rolled)
        body += _notes(check, with_odds=not secret_target)
        body += [_saving(rolled)] if rolled.saved_as else []
    outcomes = {roll.succeeded for roll in rolled.rolls}
    return Card(
        f"{head}\n## {_headline(rolled.rolls, with_totals=not secret_total)}",
        body,
        foot=f"Is there more to them than anyone knew? {TAKES_BACK}"
        if rolled.offers_reveal
        else "",
        rows=[_second_chance(rolled)] if rolled.offers_reveal else (),
        colour=GREEN if outcomes == {True} else RED if outcomes == {False} else BLUE,
        audience=GMS if for_gm else TABLE,
    )


def question(asked: AmbiguousRoll) -> Reply:
    """A button for each reading, if the whole roll fits in one. If not, the text says them."""
    _, against, fit, private, label, save_as = asked.request
    character_id = asked.character.id if asked.character else 0
    options = (against or "", fit or "", private, label, save_as or "")
    readings = asked.doubt.readings
    buttons = [
        Button(text, routes.roll_meant(character_id, text, *options)) for text, _ in readings
    ]
    if not can_be_sent(buttons):
        raise asked.doubt
    lines = [f"**{escape(text)}** {meaning}" for text, meaning in readings]
    return whisper(Card(escape(asked.doubt.question), lines, rows=[buttons], colour=GOLD))


def result(rolled: Rolled | AmbiguousRoll, *, private: bool = False) -> Reply:
    if isinstance(rolled, AmbiguousRoll):
        return question(rolled)
    if rolled.character and audience_of(rolled.character).is_secret:
        tells = rolled.target and not private
        return whisper(card(rolled, for_gm=True), public_followup=card(rolled) if tells else None)
    if rolled.target and rolled.target.typed_secret and not private:
        return post_typed(card(rolled), GMS)
    # Only a GM may roll privately against a secret number.
    is_secret = rolled.target is not None and rolled.target.secret
    return post(card(rolled, for_gm=private and is_secret), private=private)
