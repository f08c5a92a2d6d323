"""Rolls as players type them: `STR + Battle Axe - 1`, `4d6dl1`, `d20+2 adv vs 15 to hit`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from rules.core.refusal import Refusal
from rules.core.rolls import Expression, Fit, Formula, Trait, require_few
from rules.core.text import DASHES, NAME_LENGTH, fold, quote, required, storable, tidy
from rules.parsing import arithmetic, doubts
from rules.parsing.doubts import Ambiguous, Doubt
from rules.parsing.scanner import Scan, Unreadable, is_notation, plain
from rules.parsing.vocabulary import Name, Vocabulary

ROLL_LENGTH = 200
MOST_REPEATS = 20
USE_AGAINST = "To roll against someone, name them in the against option."

Saved = Mapping[str, str]
_BEFORE_A_NAME = re.compile(f"[-+*/(#{DASHES}]")
_NAMED_TARGET = re.compile(r"\b(?:vs\.?|versus|against)\s+(?!(?:dc|tn|ac)\s*[-+\d])[^\W\d]")


def read_roll(text: str, traits: Sequence[Trait] = (), saved: Saved | None = None) -> Expression:
    """A roll that has just been typed. If it could be read two ways, `Ambiguous` gives both."""
    try:
        return _read_typed(text, Vocabulary(traits, saved or {}))
    except Refusal as refusal:
        if not _NAMED_TARGET.search(plain(text)):
            raise
        if isinstance(refusal, Ambiguous):
            raise Ambiguous(f"{refusal.question} {USE_AGAINST}", refusal.readings) from None
        raise Refusal(f"{refusal} {USE_AGAINST}") from None


def _read_typed(text: str, vocabulary: Vocabulary) -> Expression:
    try:
        scan = _scan(text, vocabulary)
        if not (doubt := doubts.doubt(scan)):
            return _expression(scan)
    except Unreadable:
        doubt = doubts.about_rerolls(storable(text))
    raise _question(doubt, vocabulary) or _not_our_dice(text, vocabulary)


def read_saved(text: str, traits: Sequence[Trait] = ()) -> Expression:
    """A roll that was accepted once, and so is not asked about again."""
    return _expression(_unasked(text, Vocabulary(traits, {})))


def read(text: str, traits: Sequence[Trait] = (), saved: Saved | None = None) -> Formula:
    """Terms alone, where a bare number is a number: an amount, or a campaign's dice."""
    return read_terms(text, traits, saved).formula


def read_terms(text: str, traits: Sequence[Trait] = (), saved: Saved | None = None) -> Expression:
    """The same, with the fit that a Theme among them was given."""
    expression = _expression(_unasked(text, Vocabulary(traits, saved or {})))
    if expression.edge or expression.repeats or expression.against is not None:
        raise Refusal(f"{quote(text)} has advantage, repeats or a target. Only /roll takes those.")
    return expression


def _unasked(text: str, vocabulary: Vocabulary) -> Scan:
    try:
        scan = _scan(text, vocabulary)
    except Unreadable:
        raise _not_our_dice(text, vocabulary) from None
    if scan.words:
        # No label would be shown, and the Goblin of `-7 Goblin` must not go unnoticed.
        raise Refusal(
            f"{quote(' '.join(scan.words))} is left over. "
            "Give only traits, numbers and dice, with a + or a - between them."
        )
    return scan


def _scan(text: str, vocabulary: Vocabulary) -> Scan:
    if len(text) > ROLL_LENGTH:
        raise Refusal(f"A roll has at most {ROLL_LENGTH} characters, and that has {len(text):,}.")
    return Scan(storable(text), vocabulary)


def _expression(scan: Scan) -> Expression:
    formulas, saved = [], []
    for operand in scan.operands:
        if not isinstance(operand, Name):
            formulas.append(Formula((operand,)))
        elif isinstance(operand.meaning, Trait):
            formulas.append(Formula((operand.term(operand.meaning),)))
        else:
            saved.append(read_saved(operand.meaning, scan.vocabulary.traits))
            formulas.append(saved[-1].formula)
            require_few(formulas)
    if scan.shape[-1:] not in (arithmetic.OPERAND, ")") and (scan.shape or not scan.keywords):
        raise Refusal(f"{quote(scan.text)} is missing a term. Try something like 2d6 + 1.")
    require_few(formulas)
    if not 1 <= (repeats := scan.keywords.get("repeats", 1)) <= MOST_REPEATS:
        raise Refusal(f"A roll is made from 1 to {MOST_REPEATS} times, not {repeats:,}.")
    formula = arithmetic.formula(scan.shape, formulas) if formulas else Formula()
    expression = Expression(formula, _label(scan), **scan.keywords)
    for inner in saved:
        expression = expression.or_else(inner)
    return expression


def _label(scan: Scan) -> str:
    return " ".join(" ".join([*scan.words, *scan.labels]).split())


def _works(text: str, vocabulary: Vocabulary) -> bool:
    with suppress(Refusal, Unreadable):
        scan = _scan(text, vocabulary)
        _expression(scan)
        return not (scan.words and doubts.about_words(scan))
    return False


def _question(doubt: Doubt | None, vocabulary: Vocabulary) -> Ambiguous | None:
    readings = [each for each in doubt.readings if _works(each.text, vocabulary)] if doubt else []
    return Ambiguous(doubt.question, readings) if doubt and readings else None


def _not_our_dice(text: str, vocabulary: Vocabulary) -> Refusal:
    opening = f"{quote(text)} is not dice that can be rolled here."
    for nearest, reason in doubts.nearest_forms(storable(text)):
        if _works(nearest, vocabulary):
            return Refusal(" ".join(filter(None, (opening, reason, f"The nearest is {nearest}"))))
    return Refusal(f"{opening} Try 2d6+1, 4d6dl1, 3d6! or d20+2 adv.")


def name_to_save(typed: str, traits: Sequence[Trait], saved: Saved) -> str:
    name = required(typed, "The roll's name", NAME_LENGTH)
    if is_notation(name, Vocabulary(traits, saved).without(name)):
        raise Refusal(f"{quote(name)} already means something in a roll. Choose another name.")
    return name


def text_to_save(
    text: str, traits: Sequence[Trait], saved: Saved, fit: Fit | None = None, label: str = ""
) -> str:
    """A roll that `read_roll` has accepted, with its fit and its label written in."""
    scan = _scan(text, Vocabulary(traits, saved))
    if any(isinstance(each, Name) and isinstance(each.meaning, str) for each in scan.operands):
        raise Refusal("A saved roll cannot hold another. Write out its terms.")
    words = [scan.body]
    if fit and scan.keywords.get("fit", fit) != fit:
        raise Refusal(f"That says both {scan.keywords['fit']} and {fit}. Choose one.")
    if fit and "fit" not in scan.keywords:
        words.append(fit)
    if label := label or _label(scan):
        words.append(f"# {label}")
    return tidy(" ".join(words), "The roll", ROLL_LENGTH)


def completions(text: str, traits: Sequence[Trait], saved: Saved) -> list[str]:
    """Ways to finish the last term of a roll, or to add one to it.

    Enter takes the first, so a roll that is whole already comes before any other.
    """
    own = [*saved, *(trait.name for trait in traits)]
    if not (text := storable(text)[:ROLL_LENGTH].strip()):
        return own
    vocabulary = Vocabulary(traits, saved)
    is_whole = is_notation(text, vocabulary)
    finished = _finished(text, own, vocabulary, loosely=not is_whole)
    if not is_whole:
        return finished or [text]
    longer = [] if "#" in text else [f"{text} + {n}" for n in own if fold(n) not in fold(text)]
    return list(dict.fromkeys([text, *finished, *longer]))


def _finished(text: str, own: list[str], vocabulary: Vocabulary, *, loosely: bool) -> list[str]:
    # A half-typed name may hold an operator itself, so try the longest tail first.
    for start in (0, *(found.end() for found in _BEFORE_A_NAME.finditer(text))):
        head, key = text[:start], fold(text[start:])
        if "#" in head.lstrip("0123456789 ").removeprefix("#"):
            break
        names = [name for name in own if fold(name).startswith(key)]
        if loosely and not names:
            names = [name for folded, (name, _) in vocabulary.known.items() if key in folded]
        if names:
            gap = "" if head[-1:] in "(#" else " "
            return [f"{head}{gap}{name}" for name in names]
    return []
