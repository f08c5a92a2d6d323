"""Themes, which any game's sheet can hold, and undetermined ones that are revealed in play."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from rules.core.library import Library
from rules.core.refusal import Refusal
from rules.core.rolls import Kind, Trait
from rules.core.settings import Settings
from rules.core.sheet import Question, Sheet, lowered
from rules.core.text import LIST_LENGTH, choose, fold, plural, quote, required, same_name, signed
from rules.core.values import Count, Entry, Named, Rating, Value
from rules.core.view import Block, Row
from rules.parsing import lists

UNDETERMINED = "?"
LONG_THEME = 10

_ADJECTIVES = ("Wandering", "Disgraced", "Quick-witted", "Haunted", "Stubborn", "Gallant", "Weary")
_NOUNS = ("Sellsword", "Scholar", "Smuggler", "Healer", "Tracker", "Courtier")


class Theme(Value):
    taken: Annotated[int, Field(ge=1, le=LIST_LENGTH)] = 1
    # What points or small steps have added to the rating of its slot.
    raised: Rating = 0
    covers: Annotated[tuple[Entry, ...], Field(max_length=LIST_LENGTH)] = ()


def is_undetermined(text: str) -> bool:
    return bool(re.fullmatch(r"\?+|undetermined", fold(text)))


def theme_name(text: str) -> str:
    name = required(text, "The Theme")
    if is_undetermined(name):
        raise Refusal("Say what the Theme is, such as “Disgraced court wizard”.")
    return name


def theme_hints(name: str) -> list[str]:
    """The book wants an adjective and a noun, one clause at most and no conjunctions."""
    words = name.lower().split()
    if len(words) == 1 and name.isascii():
        return [f"{quote(name)} would say more with an adjective."]
    if "and" in words or "&" in name:
        return [f"{quote(name)} may be two Themes in one."]
    return [f"{quote(name)} is long: one clause is plenty."] if len(words) > LONG_THEME else []


def beside_undetermined(before: str, after: str) -> bool:
    """A comma belongs to its Theme unless it stands beside a `?` or ends the line."""
    return is_undetermined(before) or bool(re.match(r"[ \t]*[?？\n]", after or "\n"))


def spell_theme(name: str) -> str:
    risky = r'[;；?？+"(){}\[\]]|^[\W\d]|\d |\s\d$|[,，、:=：\-−–—‐‑‒]$'
    return lists.in_quotes(name) if re.search(risky, name) else name


def example_themes() -> Iterator[str]:
    """Distinct Themes for Suggest. The two lists' lengths share no factor."""
    for n in range(len(_ADJECTIVES) * len(_NOUNS)):
        yield f"{_ADJECTIVES[n % len(_ADJECTIVES)]} {_NOUNS[n % len(_NOUNS)]}"


class Themed(Sheet):
    """A sheet that holds Themes."""

    buys_themes: ClassVar[bool] = False

    themes: Named[Theme]
    # How far each undetermined Theme is raised.
    undetermined: Annotated[tuple[Count, ...], Field(max_length=LIST_LENGTH)] = ()

    @abstractmethod
    def slot_rating(self) -> int: ...

    @abstractmethod
    def reveal(self, name: str, rating: int | None = None) -> Self: ...

    def most_undetermined(self) -> int | None:
        return None

    def rating(self, name: str) -> int:
        theme = self.themes[self.held(name)]
        return self.slot_rating() + theme.taken - 1 + theme.raised

    def with_rating(self, typed: str) -> tuple[str, int | None]:
        """A Theme to reveal, and the rating that was typed after it."""
        name = theme_name(typed)
        if found := re.fullmatch(r"(.*\S) \+([1-9])", name):
            return theme_name(found[1]), int(found[2])
        if self.buys_themes and re.search(r" [1-9]$", name):
            raise Refusal(
                f"Is the number in {quote(name)} its rating? Then write +{name[-1]}. If it is part "
                "of the Theme, give the rating as well."
            )
        return name, None

    def asked_rating(self, rating: int) -> int | None:
        """What to hold a waiting reveal to. A slot's rating follows the tier meanwhile."""
        return rating if self.buys_themes or self.npc else None

    def held(self, typed: str) -> str:
        if typed in self.themes:
            return typed
        return choose(typed, self.themes, f"Theme of {self.name}", "See /char show.")

    def with_theme(self, name: str, theme: Theme) -> Self:
        return self.replace(themes={**self.themes, name: theme})

    def covering(self, name: str, what: str) -> Self:
        """The sheet after a ruling that a Theme applies to something."""
        name, what = self.held(name), required(what, "What it covers")
        for holder, theme in self.themes.items():
            if same_name(what, (holder, *theme.covers)):
                raise Refusal(f"{holder} already covers {quote(what)}.")
        theme = self.themes[name]
        return self.with_theme(name, theme.replace(covers=(*theme.covers, what))).legal()

    def retyped(self, names: list[str]) -> dict[str, Theme]:
        """What each typed name had before. A lone new name is the lone lost Theme, reworded."""
        kept = {name: same_name(name, self.themes) for name in names}
        lost = [name for name in self.themes if name not in kept.values()]
        reworded = lost[0] if len(lost) == list(kept.values()).count(None) == 1 else ""
        return {name: self.themes.get(old or reworded, Theme()) for name, old in kept.items()}

    def theme_block(self) -> Block:
        rows = [
            Row(name, signed(self.rating(name)), tuple(f"covers {what}" for what in theme.covers))
            for name, theme in self.themes.items()
        ]
        ratings = (signed(self.slot_rating() + raised) for raised in self.undetermined)
        return Block("Themes", rows + [Row("Undetermined", r, mystery=True) for r in ratings])

    def traits(self) -> list[Trait]:
        themes = [Trait(n, self.rating(n), Kind.THEME, t.covers) for n, t in self.themes.items()]
        return [*themes, *super().traits()]

    def problems(self) -> list[str]:
        found = super().problems()
        for name in self.themes:
            if self.rating(name) < 1:
                found.append(f"{name} is {signed(self.rating(name))}, but a Theme is +1 or more.")
            if is_undetermined(name):
                found.append(f"A Theme cannot be called {name}.")
        if sum(len(theme.covers) for theme in self.themes.values()) > LIST_LENGTH:
            found.append(f"A sheet holds at most {LIST_LENGTH} rulings.")
        if sum(t.taken for t in self.themes.values()) + len(self.undetermined) > LIST_LENGTH:
            found.append(f"A sheet holds at most {LIST_LENGTH} Themes.")
        return found

    def starting_problems(self) -> list[str]:
        most, count = self.most_undetermined(), len(self.undetermined)
        if most is None or count <= most or self.npc:
            return []
        return [f"At most {plural(most, 'Theme')} may start undetermined here, not {count}."]

    def hints(self) -> list[str]:
        return [hint for name in self.themes for hint in theme_hints(name)] + super().hints()

    def beyond_spending(self, before: Self) -> list[str]:
        found = super().beyond_spending(before)
        found += lowered(*({n: s.rating(n) for n in s.themes} for s in (before, self)))
        for name, theme in self.themes.items():
            old = same_name(name, before.themes)
            if old is None:
                found.append(f"It names the Theme {name}.")
            elif (theme.taken, theme.covers) != (
                before.themes[old].taken,
                before.themes[old].covers,
            ):
                found.append(f"It changes the Theme {name}.")
        return found

    def always_asks(self, before: Self | None, library: Library) -> list[str]:
        found = super().always_asks(before, library)
        if before is None:
            return found
        old, new = (sorted(sheet.undetermined, reverse=True) for sheet in (before, self))
        shrunk = any(now < then for then, now in zip_longest(old, new, fillvalue=-1))
        if shrunk or len(self.themes) > len(before.themes):
            found.append("It determines a Theme, or changes an undetermined one.")
        old_rulings, rulings = (
            {what for theme in sheet.themes.values() for what in theme.covers}
            for sheet in (before, self)
        )
        return found + [f"It adds a ruling on {what}." for what in sorted(rulings - old_rulings)]


class Slotted(Themed):
    """A sheet with a fixed number of slots, each holding a Theme at one rating."""

    @abstractmethod
    def slots(self) -> int: ...

    def allows_repeats(self) -> bool:
        return True

    def slots_used(self) -> int:
        return sum(theme.taken for theme in self.themes.values()) + len(self.undetermined)

    def filled(self) -> Self:
        blank = 0 if self.npc else self.slots() - self.slots_used()
        return self.replace(undetermined=self.undetermined + (0,) * blank) if blank > 0 else self

    def under(self, settings: Settings) -> Self:
        sheet = self.replace(settings=settings)
        count = max(0, len(self.undetermined) + sheet.slots() - self.slots())
        return sheet.replace(undetermined=(0,) * min(count, LIST_LENGTH)).filled()

    def reveal(self, name: str, rating: int | None = None) -> Self:
        if not (self.undetermined or self.npc):
            raise Refusal(f"{self.name} has no undetermined Theme left. A milestone can give one.")
        held = same_name(name, self.themes)
        theme = self.themes[held].replace(taken=self.themes[held].taken + 1) if held else Theme()
        if self.npc and rating:
            theme = theme.replace(raised=rating - self.slot_rating() - theme.taken + 1)
        sheet = self.with_theme(held or name, theme).replace(undetermined=self.undetermined[1:])
        if rating not in (None, sheet.rating(name)):
            raise Refusal(f"That Theme would be {signed(sheet.rating(name))}. Leave rating out.")
        return sheet.legal()

    def questions(self, library: Library, chosen: Mapping[str, Any]) -> list[Question]:
        questions = super().questions(library, chosen)
        if not (self.slots() or self.npc):
            return questions
        lines = [
            spell_theme(name) + (f" {self.rating(name):+}" if self.npc and theme.raised else "")
            for name, theme in self.themes.items()
            for _ in range(theme.taken)
        ]
        # An empty box shows its example. Blanks are not filled in for an NPC, so its ?s stay.
        hidden = [UNDETERMINED] * len(self.undetermined) if lines or self.npc else []
        text = "\n".join(lines + hidden)
        advice = (
            f"{self.slots()} at {signed(self.slot_rating())}, one a line. "
            "A ? or a blank is a Theme to reveal in play."
        )
        example = "Sly Rogue\nDecadent noble\n?"
        return [
            *questions,
            Question("themes", "Themes", "Themes", text, self._read, advice, example),
        ]

    def _read(self, text: str) -> Self:
        typed = [self._slot(piece) for piece in lists.split(text, beside_undetermined)]
        if not (typed or self.themes or self.npc):
            return self
        groups: dict[str, list[tuple[str, int | None]]] = {}
        for name, rating in typed:
            if not is_undetermined(name):
                groups.setdefault(fold(name), []).append((name, rating))
            elif rating not in (None, self.slot_rating()):
                raise self._wrong_rating(name)
        themes = self.retyped([group[0][0] for group in groups.values()])
        for group in groups.values():
            name, rating = group[0]
            theme = themes[name].replace(taken=len(group))
            extra = 0 if rating is None else rating - self.slot_rating() - theme.taken + 1
            if self.npc:
                theme = theme.replace(raised=extra)
            elif rating not in (None, self.slot_rating()) and extra != theme.raised:
                raise self._wrong_rating(name)
            themes[name] = theme
        blank = len(typed) - sum(map(len, groups.values()))
        return self.replace(themes=themes, undetermined=(0,) * blank)

    def _wrong_rating(self, name: str) -> Refusal:
        rating = signed(self.slot_rating())
        return Refusal(f"Themes here start at {rating}: write {quote(name)} without a rating.")

    def _slot(self, piece: lists.Piece) -> tuple[str, int | None]:
        """A bare number is part of a Theme, as in Agent 47; only `+3` is a rating."""
        if re.search(r"\+\d+\)?$|^\?+ ?\d+$", piece.text):
            return lists.rated(piece, numbers_in_names=True)
        if not piece.quoted and piece.text.endswith(f" {self.slot_rating()}"):
            raise Refusal(
                f"Is the number in {piece} its rating? Then leave it out. If it is part of the "
                "Theme, put the Theme in double quotes."
            )
        return lists.name_of(piece), None

    def suggest_themes(self) -> Self:
        sheet, most = self.filled(), self.most_undetermined()
        themes, blank = dict(sheet.themes), sheet.undetermined
        for name in sheet.unused(example_themes()):
            if len(blank) > (0 if most == 0 else 1):
                themes[name], blank = Theme(), blank[1:]
        return sheet.replace(themes=themes, undetermined=blank)

    def problems(self) -> list[str]:
        found = super().problems()
        if self.npc:
            return found
        if self.slots_used() != self.slots():
            found.append(f"Themes: {self.slots_used()} listed for {plural(self.slots(), 'slot')}.")
        if any(self.undetermined) or any(theme.raised < 0 for theme in self.themes.values()):
            found.append(f"Themes: every slot here is {signed(self.slot_rating())}.")
        if not self.allows_repeats():
            repeated = [name for name, theme in self.themes.items() if theme.taken > 1]
            found += [f"{name} cannot be taken twice in this campaign." for name in repeated]
        return found

    def hints(self) -> list[str]:
        found = super().hints()
        for name, theme in self.themes.items():
            if theme.taken > 1:
                found.append(f"{quote(name)} is taken {theme.taken} times: the book urges care.")
            if "," in name and self.undetermined:
                found.append(f"{quote(name)} is one Theme. Use new lines or ; to make it several.")
        return found
