"""One way to make a character in one game: all that the bot needs to know of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.core.builder import Builder
from rules.core.display import Display
from rules.core.library import Library
from rules.core.settings import Settings
from rules.core.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    title: str
    game: str
    blurb: str
    sheet: type[Sheet]
    builder: type[Builder[Any]]
    display: type[Display[Any]]
    colour: int = 0x99AAB5
    topics: Mapping[str, str] = field(default_factory=dict)
    # Play settings apply at once; a sheet keeps the creation settings that it was built under.
    play_settings: type[Settings] = Settings
    # What a library may not hold, by this game's rules.
    library_problems: Callable[[Library], list[str]] = field(default=lambda library: [])

    def creation_settings(self, overrides: Mapping[str, Any]) -> Settings:
        default: Settings = self.sheet.model_fields["settings"].default
        return default.of(overrides)

    def new_sheet(
        self, settings: Settings, *, npc: bool = False, rolled: tuple[int, ...] = ()
    ) -> Sheet:
        return self.sheet.blank().replace(settings=settings, npc=npc, rolled=rolled)
