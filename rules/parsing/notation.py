"""Rolls as players type them: `STR + Battle Axe - 1`, `2d6+1`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from rules.core.dice import MOST_DICE, Dice
from rules.core.refusal import Refusal
from rules.core.rolls import Formula, Kind, Term, Trait
from rules.core.text import DASHES, choose, fold, quote, storable

ROLL_LENGTH = 200
LARGEST_MODIFIER = 99_999
_OPERATOR = re.compile(f"([+\\-{DASHES}])")


def read(
    text: str, traits: Sequence[Trait] = (), saved: Mapping[str, str] | None = None
) -> Formula:
    if len(text) > ROLL_LENGTH:
        raise Refusal(f"A roll has at most {ROLL_LENGTH} characters, and that has {len(text):,}.")
    known = _vocabulary(traits, saved or {})
    formula = Formula()
    for sign, word in _words(storable(text), known):
        if not word:
            raise Refusal(f"{quote(text)} is missing a term. Try something like 2d6 + 1.")
        _add(formula, sign, word, known, traits)
    if (count := sum(dice.count for dice in formula.dice)) > MOST_DICE:
        raise Refusal(f"Roll at most {MOST_DICE} dice, not {count:,}.")
    return formula


Vocabulary = dict[str, tuple[str, Trait | str]]


def _vocabulary(traits: Sequence[Trait], saved: Mapping[str, str]) -> Vocabulary:
    """Every name that a roll may use. Later ones win, so nothing hides a trait's own name."""
    known: Vocabulary = {fold(name): (name, text) for name, text in saved.items()}
    known |= {fold(name): (name, trait) for trait in traits for name in trait.aliases}
    known |= {fold(trait.name): (trait.name, trait) for trait in traits}
    return known


def _words(text: str, known: Vocabulary) -> Iterator[tuple[int, str]]:
    """Split at + and -, except inside a known name such as Ex-Gladiator. The longest name wins."""
    parts = _OPERATOR.split(text)
    folded = [fold(part) for part in parts]
    whole, at = "".join(folded), [0, *accumulate(map(len, folded))]
    start, sign = 0, 1
    while start < len(parts):
        ends = range(len(parts), start, -2)
        end = next((end for end in ends if whole[at[start] : at[end]] in known), start + 1)
        word = "".join(parts[start:end]).strip()
        last = end == len(parts)
        if word or last:
            yield sign, word
            sign = 1
        if not last and parts[end] != "+":
            sign = -sign
        start = end + 1


def _add(
    formula: Formula, sign: int, word: str, known: Vocabulary, traits: Sequence[Trait]
) -> None:
    key = fold(word)
    if key not in known:
        if re.fullmatch(r"\d+ +\d.*|.*\d +\d+", word):
            raise Refusal(f"{quote(word)} needs a + or a - between its numbers.")
        if dice := Dice.read(key, sign):
            formula.dice.append(dice)
            return
        if key.isdecimal():
            if int(key) > LARGEST_MODIFIER:
                raise Refusal(f"A modifier is at most {LARGEST_MODIFIER:,}.")
            formula.terms.append(Term("", sign * int(key)))
            return
        # A prefix of both STR and Strength has only one meaning.
        meanings = {id(meaning): name for k, (name, meaning) in known.items() if k.startswith(key)}
        names = meanings.values() or [name for name, _ in known.values()]
        if not meanings and len(parts := re.split(r"[\s,]+", word)) > 1 and fold(parts[0]) in known:
            raise Refusal(f"There is no trait called {quote(word)}. Join traits with +.")
        advice = "Roll traits from your sheet, or dice such as 2d6+1."
        key = fold(choose(word, names, "trait", advice))
    name, meaning = known[key]
    if isinstance(meaning, Trait):
        label = meaning.name
        if meaning.kind is Kind.THEME and name != label:
            label = f"{label} ({name})"
        formula.terms.append(Term(label, sign * meaning.value, meaning, against=sign < 0))
    elif sign < 0:
        raise Refusal(f"The saved roll {name} can be added but not subtracted.")
    else:
        inner = read(meaning, traits)
        formula.terms += inner.terms
        formula.dice += inner.dice


def completions(text: str, traits: Sequence[Trait], saved: Mapping[str, str]) -> list[str]:
    """Ways to finish the last term of a roll, or to add one to it."""
    known = _vocabulary(traits, saved)
    text = storable(text)[:ROLL_LENGTH]
    own = [*saved, *(trait.name for trait in traits)]
    *_, (_, last) = _words(text, known)
    if fold(last) in known:
        longer = [name for name in own if fold(name).startswith(fold(last))]
        others = [f"{text.strip()} + {name}" for name in own if fold(name) not in fold(text)]
        head = text.rstrip().removesuffix(last)
        return list(dict.fromkeys([text.strip(), *(head + name for name in longer), *others]))
    # A half-typed name may hold an operator itself, so try the longest tail first.
    for start in (0, *(found.end() for found in _OPERATOR.finditer(text))):
        head, key = f"{text[:start].strip()} ".lstrip(), fold(text[start:])
        names = [name for name in own if fold(name).startswith(key)]
        names = names or [name for folded, (name, _) in known.items() if key in folded]
        if names:
            return [head + name for name in names]
    return [text.strip()] if text.strip() else []
