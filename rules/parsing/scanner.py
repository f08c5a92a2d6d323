"""Cutting the text of a roll into operands, operators, keywords and a label.

A grammar cannot do this alone: only the sheet says whether `Ex-Gladiator` is one name or two.
"""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.core.dice import Dice, Edge
from rules.core.refusal import Refusal
from rules.core.rolls import Fit, Term
from rules.core.text import fold
from rules.parsing import dice_notation
from rules.parsing.arithmetic import OPERAND
from rules.parsing.dice_notation import DICE, ENDED
from rules.parsing.vocabulary import Name, Vocabulary

LARGEST_MODIFIER = 99_999

_REPEATS = re.compile(r"\s*(\d+)\s*#")
_NUMBER = re.compile(rf"\d+(?:{ENDED}|(?=!))")
_OPENER = re.compile(r"[-+(]")
_OPERATOR = re.compile(r"//|[-+*/)]")
_NOTE = re.compile(r"\[([^\[\]]*)\]")
_LABEL = re.compile(r"#|!(?!\s*(?:[-+*/<>=!\d]|$))")
_WORD = re.compile(r"\S+")
_KEYWORD = re.compile(
    rf"""(?: (?P<with>with\s+)?(?P<edge>adv(?:antage)?|dis(?:adv(?:antage)?)?)
           | (?P<fit>{"|".join(Fit)})
           | (?:(?:vs\.?|versus|against)\s*(?:dc|tn|ac)?|dc|tn)\s*(?P<against>[-+]?\d{{1,5}})
         ) {ENDED}""",
    re.VERBOSE,
)
# A name ends where one of these pieces does.
_PIECE = re.compile(r"\s*(?:[^\s+\-*/()\[\]#!,]+|\S)")
_AFTER_A_NAME = re.compile(rf"\s*(?:[-+*/)\[#!]|$|{_KEYWORD.pattern})", re.VERBOSE)
_UNKNOWN = re.compile(r"[^-+*/)\[#!]*")
_SIGNS = str.maketrans("×÷", "*/")


class Unreadable(Exception):
    """The text is not in our notation."""


def plain(text: str) -> str:
    """Folded letter by letter, so that every place in it is the same place in the text."""
    if text.isascii():
        return text.lower()
    return "".join(map(_plain_letter, text)).translate(_SIGNS)


def _plain_letter(letter: str) -> str:
    folded = fold(letter) or " "
    return folded if len(folded) == 1 else letter


def is_notation(text: str, vocabulary: Vocabulary) -> bool:
    """Whether it says something in a roll as it stands, with no name cut short and no label."""
    with suppress(Refusal, Unreadable):
        scan = Scan(text, vocabulary, exact=True)
        is_finished = scan.shape.endswith((OPERAND, ")")) if scan.shape else bool(scan.keywords)
        return is_finished and not scan.words
    return False


class Scan:
    def __init__(self, text: str, vocabulary: Vocabulary, *, exact: bool = False) -> None:
        self.text = text
        self.plain = plain(text)
        self.vocabulary = vocabulary
        self.exact = exact
        self.at = 0

        self.shape = ""
        # Where a + or a - joins two terms outside any brackets.
        self.outer_signs: list[int] = []
        self.operands: list[Term | Dice | Name] = []
        self.keywords: dict[str, Any] = {}
        # The text without its label.
        self.body = ""
        self.terms_end = 0
        # A label that was marked as one, and words after the roll that may be one.
        self.labels: list[str] = []
        self.words: list[str] = []
        # A space before `k1`, where there are other dice that it could also be meant for.
        self.loose_keep: tuple[int, int] | None = None

        if found := _REPEATS.match(self.plain):
            self.keywords["repeats"] = int(found[1])
            self._take(found.end())
        while (start := self._next_start()) < len(text):
            if self.shape.endswith((OPERAND, ")")):
                self._after_operand(start)
            else:
                self._operand(start)

    def _next_start(self) -> int:
        return len(self.plain) - len(self.plain[self.at :].lstrip())

    def _take(self, end: int, shape: str = "") -> None:
        self.body += self.text[self.at : end]
        self.shape += shape
        self.terms_end = len(self.body) if shape else self.terms_end
        self.at = end

    def _operand(self, start: int) -> None:
        literal = DICE.match(self.plain, start) or _NUMBER.match(self.plain, start)
        opener = _OPENER.match(self.plain, start)
        other = literal or opener
        if named := self._name(start, other.end() if other else start):
            self.operands.append(named[0])
            self._take(named[1], OPERAND)
        elif literal:
            self.operands.append(self._literal(literal))
            self._take(literal.end(), OPERAND)
        elif opener:
            self._take(opener.end(), opener[0])
        elif self.shape[-1:] in ("", "+") and (found := _KEYWORD.match(self.plain, start)):
            self.shape = self.shape.removesuffix("+")
            self._keyword(found)
        elif not self.shape and self.keywords and _LABEL.match(self.plain, start):
            self._after_operand(start)
        else:
            self._unknown(start)

    def _name(self, start: int, rival_end: int) -> tuple[Name, int] | None:
        """The longest name here, whole or cut short, unless dice or a number reach further."""
        key = ""
        whole = []
        cut_short = []
        for piece in _PIECE.finditer(self.plain, start):
            end = piece.end()
            key += fold(self.text[piece.start() : end])
            if not self.vocabulary.could_start(key):
                break
            if key in self.vocabulary.known:
                whole.append((key, end))
            elif end > rival_end and not (self.exact or "+" in key or "-" in key):
                cut_short.append(end)
        whole = [(key, end) for key, end in whole if end >= rival_end and not self._hides(key)]
        for end in reversed(cut_short):
            if whole and end < whole[-1][1]:
                break
            if _AFTER_A_NAME.match(self.plain, end):
                return self.vocabulary.meant_by(self.text[start:end]), end
        return (self.vocabulary[whole[-1][0]], whole[-1][1]) if whole else None

    def _hides(self, key: str) -> bool:
        """A saved roll called `1d6+1` must not take the place of 1d6+1."""
        spelling, meaning = self.vocabulary.known[key]
        if not isinstance(meaning, str) or spelling.isalpha():
            return False
        return is_notation(spelling, Vocabulary(self.vocabulary.traits, {}))

    def _literal(self, found: re.Match[str]) -> Term | Dice:
        if found.re is DICE:
            if found["gap"] and any(isinstance(each, Dice) for each in self.operands):
                self.loose_keep = found.span("gap")
            return dice_notation.read(found)
        if int(found[0]) > LARGEST_MODIFIER:
            raise Refusal(f"A modifier is at most {LARGEST_MODIFIER:,}.")
        return Term("", int(found[0]))

    def _unknown(self, start: int) -> None:
        word = self.text[start : _end(_UNKNOWN, self.plain, start)].strip()
        if self.exact or not (self.vocabulary.known and word[:1].isalpha()):
            raise Unreadable
        if re.search(r"[^\W\d]\d", word):
            raise Unreadable
        self.operands.append(self.vocabulary.meant_by(word))
        self._take(start + len(word), OPERAND)

    def _after_operand(self, start: int) -> None:
        # In `d20 vs 10 + 5` and `1d6 fire + 2`, nobody can tell what the sum goes on from.
        is_open = not self.words and "against" not in self.keywords
        if is_open and (found := _OPERATOR.match(self.plain, start)):
            if found[0] in "+-" and self.shape.count("(") == self.shape.count(")"):
                self.outer_signs.append(start)
            self._take(found.end(), found[0][0])
        elif (found := _KEYWORD.match(self.plain, start)) and not self._may_be_prose(found):
            self._keyword(found)
        elif found := _NOTE.match(self.plain, start):
            self._note(self.text[found.start(1) : found.end(1)].strip(), found.end())
        elif _LABEL.match(self.plain, start):
            self.labels.append(self.text[start + 1 :].strip())
            self.at = len(self.text)
        else:
            self.at = _end(_WORD, self.plain, start)
            self.words.append(self.text[start : self.at])

    def _may_be_prose(self, keyword: re.Match[str]) -> bool:
        """As in `d20 to gain the advantage`."""
        is_a_word = keyword["fit"] or (keyword["edge"] in tuple(Edge) and not keyword["with"])
        return bool(self.words and is_a_word)

    def _keyword(self, found: re.Match[str]) -> None:
        value: object
        if edge := found["edge"]:
            key, value = "edge", Edge.ADVANTAGE if edge[0] == "a" else Edge.DISADVANTAGE
        elif found["fit"]:
            key, value = "fit", Fit(found["fit"])
        else:
            key, value = "against", int(found["against"])
        if self.keywords.setdefault(key, value) != value:
            raise Refusal(f"That says both {self.keywords[key]} and {value}. Choose one.")
        self._take(found.end())

    def _note(self, note: str, end: int) -> None:
        """`[fire]` names the dice or the number before it, and otherwise the whole roll."""
        last = self.operands[-1]
        if self.words or self.shape.endswith(")") or isinstance(last, Name) or last.label:
            self.labels.append(note)
            self.at = end
            return
        self.operands[-1] = (
            replace(last, label=note) if isinstance(last, Dice) else Term(note, last.value)
        )
        self._take(end)


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
