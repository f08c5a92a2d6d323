"""A roll: each term, the dice, the outcome and the odds that it had."""

from collections.abc import Iterator
from fractions import Fraction

from bot.services.rolls import Rolled
from bot.ui.cards import BLUE, GREEN, RED, Card, Reply, post, whisper
from bot.ui.markdown import brief, escape, small
from rules.text import signed

PLAIN_FRACTION = 400


def chance(odds: Fraction | None) -> str:
    if odds is None:
        return ""
    if odds in (0, 1):
        return "certain" if odds else "no chance"
    percent = round(odds * 100)
    rounded = {0: "under 1%", 100: "over 99%"}.get(percent, f"{percent}%")
    exact = f" ({odds.numerator} in {odds.denominator})" * (odds.denominator <= PLAIN_FRACTION)
    return f"{rounded} chance{exact}"


def _dice(rolled: Rolled) -> Iterator[str]:
    for dice, faces in zip(rolled.roll.check.formula.dice, rolled.roll.faces, strict=True):
        each = f" ({', '.join(map(str, faces))})" * (len(faces) > 1)
        yield f"🎲 **{str(dice.total(faces)).replace('-', '−')}** on {dice}{each}"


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


def card(rolled: Rolled, *, for_gm: bool = False) -> Card:
    """Unless it is for a GM's eyes, leave out whatever would give an NPC's numbers away."""
    roll, character = rolled.roll, rolled.character
    secret_roller = not for_gm and character is not None and character.sheet.npc
    secret_target = not for_gm and rolled.target is not None and rolled.target.secret
    hidden = secret_roller or secret_target
    # An opposed total, or its die beside its descriptor, would show what was subtracted.
    shows_dice = not (secret_roller or (secret_target and rolled.opposed))
    total = str(roll.total).replace("-", "−") * shows_dice
    who = f"**{escape(character.name)}** rolls" if character else "Rolled"
    body = [*_dice(rolled)] * shows_dice + [*_terms(rolled, own_only=not shows_dice)] * (
        not secret_roller
    )
    notes = []
    if roll.check.target is not None and not hidden:
        notes += [f"Needed {roll.check.target}", chance(roll.check.odds())]
    if rolled.saved_as and not secret_roller:
        notes.append(f"saved as {escape(rolled.saved_as)}")
    return Card(
        f"{who}{_versus(rolled, hidden=hidden)}\n"
        f"## {' · '.join(filter(None, (total, roll.outcome))) or 'in secret'}",
        body + [small(*notes)] * bool(notes),
        colour={True: GREEN, False: RED, None: BLUE}[roll.succeeded],
    )


def result(rolled: Rolled, *, private: bool = False) -> Reply:
    if rolled.character and rolled.character.sheet.npc:
        tells = rolled.roll.outcome and not private
        return whisper(card(rolled, for_gm=True), then=card(rolled) if tells else None)
    # Only a GM may roll privately against a secret number.
    return post(card(rolled, for_gm=private), private=private)
