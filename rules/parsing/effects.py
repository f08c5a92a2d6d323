"""A condition as it is typed, and the boxes of the form that says what an entry does."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.conditions import CONDITION_LENGTH, Condition
from rules.core.effects import MOST_TRAITS, Effect
from rules.core.refusal import Refusal
from rules.core.rolls import Trait
from rules.core.text import fold, plural, quote, required, same_name, tidy
from rules.core.values import LARGEST
from rules.parsing import entries, lists, notation
from rules.parsing.lists import NUMBER, SIGN
from rules.parsing.vocabulary import Vocabulary

_ROUNDS = re.compile(r"(?i)[ ,(]+(?:for )?(\d+) (?:round|turn)s?\)?$")
_MODIFIER = re.compile(
    rf"(?P<name>.+?)(?:(?: ?[:,(] ?)(?:(?P<before>[^\W\d]+) ?)?| |(?=\+))"
    rf"(?={SIGN})(?P<number>{NUMBER})(?: (?:to |on )?(?P<after>[^\W\d]+))?\)?"
)
_ROLLS = ("rolls", "checks")


class TypedEffect(NamedTuple):
    description: str = ""
    to_hit: str = ""
    amount: str = ""
    condition: str = ""
    defence: str = ""
    helps: bool = False
    several: bool = False


def read_condition(typed: str, defences: Sequence[str], rounds: int | None = None) -> Condition:
    """`Asleep`, `Poisoned -2` or `Shielded +2 Guard, 3 rounds`."""
    text = required(typed, "The condition")
    if timed := _ROUNDS.search(text):
        if rounds not in (None, lists.number(timed[1])):
            raise Refusal(f"That says both {timed[1]} rounds and {rounds}. Choose one.")
        text, rounds = text[: timed.start()], lists.number(timed[1])
    if rounds is not None and not 1 <= rounds <= LARGEST:
        raise Refusal(f"A condition lasts from 1 to {LARGEST} rounds.")
    found = _MODIFIER.fullmatch(text)
    name = required(found["name"] if found else text, "The condition", CONDITION_LENGTH)
    goes_to = (found["before"] or found["after"] or "") if found else ""
    defence = _defence(goes_to, defences)
    is_unclear = found and (
        (found["before"] and found["after"])
        or (goes_to and not (defence or goes_to.lower() in _ROLLS))
        or (not goes_to and _defence(name.split()[-1], defences))
    )
    if is_unclear or re.search(rf"(?:\+|(?<!\w){SIGN}) ?\d", name):
        raise Refusal(
            f"What does the number in {quote(text)} go to? A condition has one, as in "
            f"Poisoned -2 to rolls, or Shielded +2 {defences[0]}."
        )
    modifier = lists.number(found["number"]) if found else 0
    return Condition(name=name, modifier=modifier, defence=defence, rounds=rounds)


def _defence(word: str, defences: Sequence[str]) -> str:
    return same_name(re.sub("(?i)or$", "our", word), defences) or ""


def write_condition(condition: Condition) -> str:
    text = condition.name
    if condition.modifier:
        text += f" {condition.modifier:+} to {condition.defence or _ROLLS[0]}"
    return f"{text}, {plural(condition.rounds, 'round')}" if condition.rounds else text


def read_effect(typed: TypedEffect, traits: Sequence[Trait], defences: Sequence[str]) -> Effect:
    names, bonus = _to_hit(tidy(typed.to_hit, "The roll to hit"), Vocabulary(traits, {}))
    if typed.helps and (names or bonus):
        raise Refusal("Healing and help need no roll. Leave the roll to hit empty.")
    amount = tidy(typed.amount, "The amount")
    if amount and notation.read(amount, traits).span[1] < 1:
        raise Refusal(f"{quote(amount)} never comes to 1. Give it with no minus, as in 1d8.")
    effect = Effect(
        description=entries.read_description(typed.description),
        traits=names,
        bonus=bonus,
        amount=amount,
        condition=read_condition(typed.condition, defences) if fold(typed.condition) else None,
    )
    if not effect.has_target:
        return effect
    # The usual defence is stored as none, as the examples have it.
    defence = "" if typed.helps else same_name(typed.defence, defences[1:]) or ""
    return effect.replace(helps=typed.helps, several=typed.several, defence=defence)


def _to_hit(text: str, vocabulary: Vocabulary) -> tuple[tuple[str, ...], int]:
    """A skill that the sheet lacks is kept by name, and adds nothing until it is learned."""
    names, bonus = [], 0
    for term in filter(None, map(str.strip, re.split(rf"[+,]|(?={SIGN} ?\d)", text))):
        if re.fullmatch(NUMBER, term.replace(" ", "")):
            bonus += lists.number(term)
        elif fold(term) in vocabulary.known:
            meaning = vocabulary[fold(term)].meaning
            names.append(meaning.name if isinstance(meaning, Trait) else term)
        elif re.search(r"\d", term):
            raise Refusal(f"An attack rolls the game's own dice. Take {quote(term)} away.")
        elif close := vocabulary.resembled_by(term.split()):
            raise Refusal(f"There is no trait called {quote(term)}. Did you mean {close}?")
        else:
            names.append(term)
    if len(names) > MOST_TRAITS or abs(bonus) > LARGEST:
        raise Refusal(f"A roll to hit adds at most {MOST_TRAITS} traits, and at most {LARGEST}.")
    return tuple(names), bonus


def write_effect(effect: Effect) -> TypedEffect:
    return TypedEffect(
        effect.description,
        effect.to_hit,
        effect.amount,
        write_condition(effect.condition) if effect.condition else "",
        effect.defence,
        effect.helps,
        effect.several,
    )
