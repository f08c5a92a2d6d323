"""A roll: each term, the dice, the outcome and the odds that it had."""

from collections.abc import Iterator
from fractions import Fraction

from bot.core.audiences import GMS, TABLE, audience_of
from bot.features.rolls.service import Rolled
from bot.ui.cards import BLUE, GREEN, RED, Card, Reply, post, post_typed, whisper
from bot.ui.markdown import brief, escape, small
from rules.core.text import numeral, signed

PLAIN_FRACTION = 400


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


def _dice(rolled: Rolled) -> Iterator[str]:
    for dice, faces in zip(rolled.roll.check.formula.dice, rolled.roll.faces, strict=True):
        each = f" ({', '.join(map(str, faces))})" if len(faces) > 1 else ""
        yield f"🎲 **{numeral(dice.total(faces))}** on {dice}{each}"


def _terms(rolled: Rolled, *, own_only: bool) -> Iterator[str]:
    for term in rolled.roll.check.formula.terms:
        if not (own_only and term.label and not term.trait):
            yield f"**{signed(term.value)}** {brief(term.label, 220)}".rstrip()


def _versus(rolled: Rolled, *, hidden: bool) -> str:
    if (target := rolled.target) is None:
        return ""
    number = "" if hidden else signed(target.value) if rolled.opposed else str(target.value)
    label = escape(target.label)
    named = f"{label} ({number})" if label and number else label or number
    return f" against {named}" if named else ""


def _notes(rolled: Rolled) -> Iterator[str]:
    roll, needed = rolled.roll, rolled.roll.check.target
    if needed is None:
        return
    if rolled.opposed and rolled.target is None:
        # Against nothing a Hero cannot fail, so say what the roll would have beaten.
        yield f"Unopposed. A success against **{signed(roll.total - needed)}** or less."
    yield small(f"Needed {needed}", chance(roll.check.odds()))


def card(rolled: Rolled, *, for_gm: bool = False) -> Card:
    """Unless it is for a GM's eyes, leave out whatever would give an NPC's numbers away."""
    roll, character = rolled.roll, rolled.character
    secret_roller = not for_gm and character is not None and audience_of(character).is_secret
    secret_target = not for_gm and rolled.target is not None and rolled.target.secret
    total = numeral(roll.total)
    if secret_roller:
        total, body = "", []
    elif secret_target and rolled.opposed:
        # The total, or the die beside its descriptor, would show what was subtracted.
        total, body = "", [*_terms(rolled, own_only=True)]
    else:
        body = [*_dice(rolled), *_terms(rolled, own_only=False)]
        body += [] if secret_target else _notes(rolled)
    if rolled.saved_as and not secret_roller:
        body.append(
            small(f"The terms are saved as {escape(rolled.saved_as)}, with no fit or target.")
        )
    who = f"**{escape(character.name)}** rolls" if character else "Rolled"
    return Card(
        f"{who}{_versus(rolled, hidden=secret_roller or secret_target)}\n"
        f"## {' · '.join(filter(None, (total, roll.outcome)))}",
        body,
        colour={True: GREEN, False: RED, None: BLUE}[roll.succeeded],
        audience=GMS if for_gm else TABLE,
    )


def result(rolled: Rolled, *, private: bool = False) -> Reply:
    if rolled.character and audience_of(rolled.character).is_secret:
        tells = rolled.roll.outcome and not private
        return whisper(card(rolled, for_gm=True), public_followup=card(rolled) if tells else None)
    if rolled.target and rolled.target.typed_secret and not private:
        return post_typed(card(rolled), GMS)
    # Only a GM may roll privately against a secret number.
    is_secret = rolled.target is not None and rolled.target.secret
    return post(card(rolled, for_gm=private and is_secret), private=private)
