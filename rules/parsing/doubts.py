"""Rolls that could be read two ways, and other programs' notation that is not ours."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.rolls import Term
from rules.core.text import listing, quote
from rules.parsing.scanner import Scan, Unreadable, plain


class Reading(NamedTuple):
    text: str
    meaning: str


class Ambiguous(Refusal):
    """Each reading is text that has only that meaning."""

    def __init__(self, question: str, readings: Sequence[Reading]) -> None:
        ways = listing((f"“{text}” {meaning}" for text, meaning in readings), "or")
        super().__init__(f"{question} Type {ways}.")
        self.question = question
        self.readings = readings


class Doubt(NamedTuple):
    question: str
    readings: list[Reading]


_SIGNED_DIE = re.compile(r"\s*([-+])d(\d+|%)")
_BARE_REROLL = re.compile(r"(?<=\d)\s*r([1-9]\d{0,2})(?!\d)")
# Words that tell the dice what to do. As a label they would be ignored without a sign.
_INSTRUCTION = re.compile(
    r"(?:[efrstx]|i[er]|r[aor]|m[ai]|k[hl]?|[dp][hl]|drop|keep|re-?roll\w*|explod\w+"
    r"|plus|minus|times|twice|doubled?|half|halved|highest|lowest)\b"
    r"|[a-z]{0,3}[-+*/%<>=!,;.()\[\]{}^]*\d|[-+*/%<>=!,;)\[\]{}^]"
)
_ARITHMETIC = re.compile(
    r"[\d+*/]|\s-|\b(?:vs|versus|dis|(?:dis)?adv(?:[an]\w*)?|fully|partly|barely)\b"
)
_LIKE_AN_ATTRIBUTE = re.compile(r"[A-Z]{3}")
_NAMED_TERM = re.compile(r"(?<=\d)\s+([^\W\d]+(?: [^\W\d]+)*)(?=\s*(?:[-+]|$))")


def doubt(scan: Scan) -> Doubt | None:
    """What to ask before a typed roll is made, if anything."""
    return (about_words(scan) if scan.words else None) or _about_terms(scan)


def _about_terms(scan: Scan) -> Doubt | None:
    text = scan.text
    if found := _SIGNED_DIE.match(scan.plain):
        die = f"d{found[2]}{text[found.end() :]}"
        picked = f"2d{found[2]}k{'h' if found[1] == '+' else 'l'}1{text[found.end() :]}"
        if found[1] == "+":
            readings = [Reading(picked, "for the higher of two"), Reading(die, "for one die")]
        else:
            readings = [
                Reading(picked, "for the lower of two"),
                Reading(f"-1{die}", "to subtract it"),
            ]
        return Doubt(f"What does the sign in {quote(found[0].strip())} mean?", readings)
    if scan.loose_keep:
        start, end = scan.loose_keep
        return Doubt(
            "Keep from which dice? Dice of different handfuls cannot be pooled.",
            [Reading(text[:start] + text[end:], "to keep from the last handful alone")],
        )
    only_numbers = all(isinstance(each, Term) for each in scan.operands)
    if only_numbers and scan.operands and scan.shape[0] not in "+-":
        repeats, mark, rest = text.partition("#") if "repeats" in scan.keywords else ("", "", text)
        die, bonus = (f"{repeats}{mark}{start}{rest.strip()}" for start in "d+")
        readings = [Reading(die, "for a die"), Reading(bonus, "for a check with that bonus")]
        return Doubt(f"{quote(text)} names no dice and no trait. Which is it?", readings)
    return None


def about_words(scan: Scan) -> Doubt | None:
    words = " ".join(scan.words)
    label = " ".join([words, *scan.labels])
    as_label = Reading(f"{scan.body.strip()} # {label}", "for a label")
    if name := scan.vocabulary.resembled_by(scan.words):
        added = Reading(_with_term(scan, name), "to add it")
        return Doubt(f"Should {name} be added? Join traits with +.", [added, as_label])
    if _INSTRUCTION.match(plain(words)):
        raise Unreadable
    if not (_ARITHMETIC.search(plain(words)) or _LIKE_AN_ATTRIBUTE.fullmatch(words)):
        return None
    readings = [as_label]
    if re.search(r"[-+]", words):
        readings.insert(0, Reading(_NAMED_TERM.sub(r" [\1]", scan.text), "to add it all"))
    elif re.search(r"(?:advantage|ly)$", plain(scan.words[-1])):
        *others, last = scan.words
        text = f"{scan.body.strip()} {last} # {' '.join([*others, *scan.labels])}"
        readings.insert(0, Reading(text, "to roll it so"))
    return Doubt(f"Is {quote(words)} only a label? Nothing in a label counts.", readings)


def _with_term(scan: Scan, name: str) -> str:
    """The roll with the name in place of its loose words. Any terms after those stay."""
    more = re.search(r"(?:\s-|\s?\+).*", " ".join(scan.words))
    terms, keywords = scan.body[: scan.terms_end], scan.body[scan.terms_end :]
    return f"{terms.strip()} + {name}{more[0] if more else ''}{keywords}"


def about_rerolls(text: str) -> Doubt | None:
    """Programs differ on what `r2` means."""
    if not (found := _BARE_REROLL.search(plain(text))):
        return None
    faces = "1" if found[1] == "1" else f"<{int(found[1]) + 1}"
    before, after = text[: found.start()], text[found.end() :]
    return Doubt(
        f"Are dice that show {found[1]} or less rolled again once, or until they show more?",
        [
            Reading(f"{before}ro{faces}{after}", "for once"),
            Reading(f"{before}rr{faces}{after}", "for as often as it takes"),
        ],
    )


class Rewrite(NamedTuple):
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    reason: str


_REWRITES = (
    Rewrite(r"^(\d+)\s*(?:x\s*|\s)(?=\d*d[\d%f])", r"\1#", "A roll is repeated with #."),
    Rewrite(
        r"(?<=\d)\s*(?:i?e|!(?!=)[!p]?|explod\w+)(?:[<>=]*\d+)?(?![a-jl-z])",
        "!",
        "Dice explode with !, on their highest face and as often as it comes.",
    ),
    Rewrite(r"\s*drop(?: the)? ([lh])\w+", r"d\g<1>1", "Dice are dropped with dl or dh."),
    Rewrite(r"\s*keep(?: the)? ([lh])\w+", r"k\g<1>1", "Dice are kept with kh or kl."),
    Rewrite(r"(?<=\d)\s+d([1-3])\b", r"dl\1", "Dice are dropped with dl or dh."),
    Rewrite(r"(?<=\d)\s*mi(\d+)", r"rr<\1", "A die has no minimum, but low faces can be rerolled."),
    Rewrite(r"(?<=\d)\s*(r[or])[>=]*\d+", r"\g<1>1", "Only the lowest faces are rerolled."),
    Rewrite(r"\s*re-?roll.*", "ro1", "Dice are rerolled with ro, or with rr until they pass."),
    Rewrite(r"(?<=[\d!])\s*[tf]\d+", "", "Successes are not counted, but every die is shown."),
    Rewrite(
        r"(?<=[\d)])\s*>(=?)\s*(\d+)$",
        lambda m: f" vs {int(m[2]) + (not m[1])}",
        "A target takes vs.",
    ),
    Rewrite(r"(?<=[\d)])\s*(?:x|times)\s*(?=\d)", "*", "Multiply with *."),
    Rewrite(r"\*\s*(\d+)\.5\b", lambda m: f"*{2 * int(m[1]) + 1}/2", "Numbers are whole."),
    Rewrite(r"(?<=\d)\s+(?:plus\s+)?(?=d?\d)", " + ", "It needs a + or a - between its numbers."),
)


def nearest_forms(text: str) -> Iterator[Reading]:
    """Our notation for what may have been meant, with why it differs. The closest come first."""
    rewritten = plain(text).strip()
    reasons = []
    for pattern, replacement, reason in _REWRITES:
        before = rewritten
        rewritten = re.sub(pattern, replacement, rewritten)
        if rewritten != before:
            reasons.append(reason)
    if reasons:
        yield Reading(rewritten, " ".join(dict.fromkeys(reasons)))
    if dice := re.findall(r"\b\d*d(?:\d+|%)(?:k[hl]?\d+)?", plain(text)):
        yield Reading(" + ".join(dice), "")
