"""Typing, suggesting and advising on Themes."""

import re
from abc import abstractmethod
from typing import Any

from rules.core.builder import Builder, Question, unused
from rules.core.refusal import Refusal
from rules.core.text import LIST_LENGTH, fold, quote, same_name, signed
from rules.mechanics import ideas
from rules.mechanics.themes import Slotted, Theme, Themed, is_undetermined, require_rating
from rules.parsing import lists

UNDETERMINED = "?"
LONG_THEME = 10


def theme_hints(name: str) -> list[str]:
    """The book wants an adjective and a noun, one clause at most and no conjunctions."""
    words = name.lower().split()
    # “Ex-Gladiator” has its adjective.
    if len(words) == 1 and name.isascii() and "-" not in name:
        return [f"{quote(name)} would say more with an adjective."]
    if "and" in words or "&" in name:
        return [f"{quote(name)} may be two Themes in one."]
    return [f"{quote(name)} is long: one clause is plenty."] if len(words) > LONG_THEME else []


def beside_undetermined(before: str, after: str) -> bool:
    """A comma belongs to its Theme unless it stands beside a `?` or ends the line."""
    return is_undetermined(before) or bool(re.match(r"[ \t]*[?？\n]", after or "\n"))


def spell_theme(name: str) -> str:
    risky = r'[;；?？+"(){}\[\]]|^[\W\d]|\d |\s\d$|[,，、:=：|\-−–—‐‑‒]$'
    return lists.in_quotes(name) if re.search(risky, name) else name


class ThemedBuilder[T: Themed](Builder[T]):
    @abstractmethod
    def with_idea(self, name: str) -> T:
        """The sheet with one more Theme, for which it `has_room`."""

    def has_room(self) -> bool:
        sheet = self.sheet.filled()
        return bool(sheet.undetermined or sheet.npc) and len(sheet.themes) < LIST_LENGTH

    def fresh_themes(self) -> list[str]:
        held = (*self.sheet.themes, *self.muse.themes_held)
        genre = ideas.genre_of(self.overrides)
        return unused(self.sheet, ideas.themes(genre, self.muse.chance, held))

    def retyped(self, names: list[str]) -> dict[str, Theme]:
        """What each typed name had before. A lone new name is the lone lost Theme, reworded."""
        kept = {name: same_name(name, self.sheet.themes) for name in names}
        lost = [name for name in self.sheet.themes if name not in kept.values()]
        reworded = lost[0] if len(lost) == list(kept.values()).count(None) == 1 else ""
        return {name: self.sheet.themes.get(old or reworded, Theme()) for name, old in kept.items()}

    def hints(self) -> list[str]:
        return [hint for name in self.sheet.themes for hint in theme_hints(name)] + super().hints()


def has_room_for_a_theme(builder: Builder[Any]) -> bool:
    return isinstance(builder, ThemedBuilder) and builder.has_room()


class SlottedBuilder[L: Slotted](ThemedBuilder[L]):
    def questions(self) -> list[Question]:
        questions = super().questions()
        if not (self.sheet.slots() or self.sheet.npc):
            return questions
        lines = [
            spell_theme(name)
            + (f" {self.sheet.rating(name):+}" if self.sheet.npc and theme.raised else "")
            for name, theme in self.sheet.themes.items()
            for _ in range(theme.taken)
        ]
        # An empty box shows its example. Blanks are not filled in for an NPC, so its ?s stay.
        hidden = [UNDETERMINED] * len(self.sheet.undetermined) if lines or self.sheet.npc else []
        text = "\n".join(lines + hidden)
        advice = (
            f"{self.sheet.slots()} at {signed(self.sheet.slot_rating())}, one a line. "
            "A ? or a blank is a Theme to reveal in play."
        )
        example = "Sly Rogue\nDecadent noble\n?"
        return [
            *questions,
            Question(
                key="themes",
                section="Themes",
                label="Themes",
                text=text,
                answer=self._read,
                help=advice,
                example=example,
            ),
        ]

    def _read(self, text: str) -> L:
        typed = [self._slot(piece) for piece in lists.split(text, beside_undetermined)]
        if not (typed or self.sheet.themes or self.sheet.npc):
            return self.sheet
        groups: dict[str, list[tuple[str, int | None]]] = {}
        for name, rating in typed:
            if not is_undetermined(name):
                groups.setdefault(fold(name), []).append((name, rating))
            elif rating not in (None, self.sheet.slot_rating()):
                raise self._wrong_rating(name)
        themes = self.retyped([group[0][0] for group in groups.values()])
        for group in groups.values():
            name, rating = group[0]
            theme = themes[name].replace(taken=len(group))
            extra = 0 if rating is None else rating - self.sheet.slot_rating() - theme.taken + 1
            if self.sheet.npc:
                if rating:
                    require_rating(rating)
                theme = theme.replace(raised=extra)
            elif rating not in (None, self.sheet.slot_rating()) and extra != theme.raised:
                raise self._wrong_rating(name)
            themes[name] = theme
        blank = len(typed) - sum(map(len, groups.values()))
        return self.sheet.replace(themes=themes, undetermined=(0,) * blank)

    def _wrong_rating(self, name: str) -> Refusal:
        rating = signed(self.sheet.slot_rating())
        return Refusal(f"Themes here start at {rating}: write {quote(name)} without a rating.")

    def _slot(self, piece: lists.Piece) -> tuple[str, int | None]:
        """A bare number is part of a Theme, as in Agent 47; only `+3` is a rating."""
        if re.search(r"\+\d+\)?$|\| ?\d+$|^\?+ ?\d+$", piece.text):
            return lists.rated(piece, numbers_in_names=True)
        if not piece.quoted and piece.text.endswith(f" {self.sheet.slot_rating()}"):
            raise Refusal(
                f"Is the number in {piece} its rating? Then leave it out. If it is part of the "
                "Theme, put the Theme in double quotes."
            )
        return lists.name_of(piece), None

    def with_idea(self, name: str) -> L:
        sheet = self.sheet.filled()
        return sheet.with_theme(name, Theme()).replace(undetermined=sheet.undetermined[1:])

    def suggest_themes(self) -> L:
        sheet = self.sheet.filled()
        kept_blank = 0 if sheet.most_undetermined() == 0 else 1
        themes = dict(sheet.themes)
        blank = sheet.undetermined
        for name in self.fresh_themes():
            if len(blank) > kept_blank and len(themes) < LIST_LENGTH:
                themes[name] = Theme()
                blank = blank[1:]
        return sheet.replace(themes=themes, undetermined=blank)

    def hints(self) -> list[str]:
        found = super().hints()
        for name, theme in self.sheet.themes.items():
            if theme.taken > 1:
                found.append(f"{quote(name)} is taken {theme.taken} times: the book urges care.")
            if "," in name and self.sheet.undetermined:
                found.append(f"{quote(name)} is one Theme. Use new lines or ; to make it several.")
        return found
