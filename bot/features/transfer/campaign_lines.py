"""The lines of a campaign's file: docs/campaign-file.md in code.

A field has the name that its record gives it, and its alias is the name in the file.
"""

from base64 import b64encode
from typing import Annotated, Any, ClassVar, Literal

from pydantic import ConfigDict, Field, PlainSerializer, StringConstraints

from bot.db import stores
from bot.db.kinds import AnyChange, AnyEvent
from bot.db.records import Record
from bot.db.store import Store
from bot.features.characters.limits import MOST_A_CAMPAIGN
from rules.core.library import Library
from rules.core.play_state import PlayState
from rules.core.settings import Step
from rules.core.text import ENTRY_LENGTH, NAME_LENGTH
from rules.core.values import ONE_LINE, EntryName, Json, Named, Prose, Rating, Value
from rules.parsing.notation import ROLL_LENGTH
from rules.registry import AnySheet

# Means something only inside one file.
Number = Annotated[int, Field(ge=1, le=10**9, strict=True)]
# As text, since many readers of JSON would round it.
Person = Annotated[int, Field(ge=1, lt=2**63), PlainSerializer(str, when_used="json")]
Time = Annotated[int, Field(ge=0, le=2**33, strict=True)]
Names = Annotated[tuple[EntryName, ...], Field(max_length=100)]


class Line(Value):
    # Only a worker reads or writes a line, so the bot need not build these as it starts.
    model_config = ConfigDict(serialize_by_alias=True, defer_build=True)

    type: ClassVar[str]


class Row(Line):
    """A line that stands for one record."""

    store: ClassVar[Store[Any]]

    @classmethod
    def of(cls, record: Record, **more: object) -> Row:
        held = {name: value for name, value in record if name in cls.model_fields}
        return cls.model_validate(held | more, by_name=True, by_alias=False)

    def stored(self) -> Json:
        return {name: value for name, value in self if name in self.store.record.model_fields}


class CampaignLine(Row):
    type = "campaign"
    store = stores.campaigns

    name: Annotated[str, StringConstraints(min_length=1, max_length=NAME_LENGTH, pattern=ONE_LINE)]
    banned: Names = Field((), alias="not_played")
    needs_approval: bool = False
    setting_overrides: dict[str, Json] = Field(default_factory=dict, alias="settings")


class LibraryLine(Row):
    type = "library"
    store = stores.libraries

    library: Library = Field(alias="shelves")


class CharacterLine(Row):
    type = "character"
    store = stores.characters

    id: Number = Field(alias="number")
    owner_id: Person | None = Field(alias="player")
    created_at: Time = Field(alias="at")
    sheet: AnySheet
    play_state: PlayState = Field(PlayState.blank(), alias="condition")
    saved_rolls: Named[Annotated[str, StringConstraints(max_length=ROLL_LENGTH, pattern=ONE_LINE)]]
    revealed: Names = ()
    active_order: Annotated[int, Field(ge=0, le=10**9)] = Field(0, alias="preference")
    retired: bool = False
    retired_by_gm: bool = False
    note: Prose = Field("", alias="farewell")


class PortraitLine(Row):
    type = "portrait"
    store = stores.portraits

    character_id: Number = Field(alias="character")
    image: Annotated[str, StringConstraints(max_length=300_000)] = Field(alias="webp")

    @classmethod
    def of(cls, record: Record, **more: object) -> Row:
        return super().of(record, image=b64encode(dict(record)["image"]).decode(), **more)


class RollLine(Row):
    type = "rolled_attributes"
    store = stores.kept_rolls

    user_id: Person = Field(alias="player")
    rolled: Annotated[tuple[Rating, ...], Field(min_length=1, max_length=20)]
    character_id: Number | None = Field(None, alias="character")


class MilestoneLine(Row):
    type = "milestone"
    store = stores.milestones

    id: Number = Field(alias="number")
    character_id: Number | None = Field(None, alias="character")
    created_at: Time = Field(alias="at")
    title: Annotated[str, StringConstraints(max_length=ENTRY_LENGTH, pattern=ONE_LINE)] = ""
    step: Step
    status: Literal["granted", "undone"] = "granted"
    raised_defaults: dict[str, dict[str, tuple[Any, Any]]] = Field(
        default_factory=dict, alias="settings_raised"
    )


class Told(Row):
    """A line that may hold a story."""

    # In a channel other than the one where the file was made.
    told_elsewhere: bool = False


class HistoryLine(Told):
    type = "history"
    store = stores.history

    id: Number = Field(alias="number")
    character_id: Number = Field(alias="character")
    at: Time
    event: AnyEvent
    asked_by: Person | None = Field(None, alias="by")
    approved_by: Person | None = None
    given_to: Person | None = None
    milestone_id: Number | None = Field(None, alias="milestone")
    undoable: bool = False
    before: AnySheet | None = None
    after: AnySheet | None = None


class ChronicleLine(Told):
    type = "chronicle"
    store = stores.chronicle

    character_id: Number | None = Field(None, alias="character")
    # 0 is someone who has been deleted.
    party: Annotated[tuple[Number | Literal[0], ...], Field(max_length=MOST_A_CAMPAIGN)] = ()
    at: Time
    event: AnyEvent
    told_by: Person | None = Field(None, alias="by")
    entry_id: Number | None = Field(None, alias="history")
    milestone_id: Number | None = Field(None, alias="milestone")
    struck: bool = Field(False, alias="removed")


class RequestLine(Told):
    type = "request"
    store = stores.requests

    character_id: Number | None = Field(None, alias="character")
    created_at: Time = Field(alias="at")
    user_id: Person = Field(alias="by")
    change: AnyChange = Field(alias="asks")
    status: Literal["open", "offered", "countered", "sealed"] = "open"
    decided_by: Person | None = Field(None, alias="gm")


class PersonLine(Line):
    type = "person"

    id: Person
    name: Annotated[str, StringConstraints(max_length=ENTRY_LENGTH)]


# In the order that they are written, so that each refers only to earlier ones.
ROWS: tuple[type[Row], ...] = (
    CampaignLine,
    LibraryLine,
    CharacterLine,
    PortraitLine,
    RollLine,
    MilestoneLine,
    HistoryLine,
    ChronicleLine,
    RequestLine,
)
LINES: dict[str, type[Line]] = {row.type: row for row in ROWS} | {PersonLine.type: PersonLine}
# The fields that hold a Discord user's id.
PEOPLE = ("owner_id", "user_id", "asked_by", "approved_by", "given_to", "told_by", "decided_by")
