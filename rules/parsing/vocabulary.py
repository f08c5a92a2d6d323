"""The names that a roll may use: traits, their other names, and saved rolls."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.rolls import Kind, Term, Trait
from rules.core.text import choose, fold, listing, quote

SHORTEST_LIKENESS = 3
LONGEST_NAME_IN_WORDS = 4


class Name(NamedTuple):
    spelling: str
    # A trait, or the text of a saved roll.
    meaning: Trait | str

    def term(self, trait: Trait) -> Term:
        is_ruling = trait.kind is Kind.THEME and self.spelling != trait.name
        label = f"{trait.name} ({self.spelling})" if is_ruling else trait.name
        return Term(label, trait.value, trait)


class Vocabulary:
    def __init__(self, traits: Sequence[Trait], saved: Mapping[str, str]) -> None:
        self.traits = traits
        self.saved = saved
        # Later ones win, so nothing hides a trait's own name.
        self.known: dict[str, tuple[str, Trait | str]] = {
            **{fold(name): (name, text) for name, text in saved.items()},
            **{fold(name): (name, trait) for trait in traits for name in trait.aliases},
            **{fold(trait.name): (trait.name, trait) for trait in traits},
        }
        self._lines = "\n" + "\n".join(self.known)

    def could_start(self, key: str) -> bool:
        return f"\n{key}" in self._lines

    def __getitem__(self, key: str) -> Name:
        return Name(*self.known[key])

    def without(self, name: str) -> Vocabulary:
        others = {other: text for other, text in self.saved.items() if fold(other) != fold(name)}
        return Vocabulary(self.traits, others)

    def starting(self, key: str) -> list[str]:
        """Names that start so. A prefix of both STR and Strength has only one meaning."""
        found = {id(it): name for k, (name, it) in self.known.items() if k.startswith(key)}
        return list(found.values())

    def meant_by(self, typed: str) -> Name:
        key = fold(typed)
        if names := self.starting(key):
            return self[fold(choose(typed, names, "trait"))]
        close = next((each for each in self.known if key in each), None) or self._closest(key, 70)
        advice = "Roll traits from your sheet, or dice such as 2d6+1."
        if close:
            advice = f"Did you mean {self[close].spelling}?"
        if attributes := [trait.name for trait in self.traits if trait.kind is Kind.ATTRIBUTE]:
            advice += f" The attributes are {listing(attributes, most=len(attributes))}."
        raise Refusal(f"There is no trait called {quote(typed)}. {advice}")

    def resembled_by(self, words: Sequence[str]) -> str | None:
        """A name that these words start, hold or nearly spell."""
        whole = fold("".join(words))
        if len(whole) >= SHORTEST_LIKENESS and (names := self.starting(whole)):
            return names[0]
        for run in _runs(words):
            if close := self._closest(run, 82):
                return self[close].spelling
        return None

    def _closest(self, key: str, percent: int) -> str | None:
        # Large, and wanted only after a slip.
        from rapidfuzz import fuzz, process

        found = process.extractOne(key, list(self.known), scorer=fuzz.ratio, score_cutoff=percent)
        return found[0] if found else None


def _runs(words: Sequence[str]) -> Iterator[str]:
    for length in range(LONGEST_NAME_IN_WORDS, 0, -1):
        for start in range(len(words) - length + 1):
            yield fold("".join(words[start : start + length]).strip(".,;:!?"))
