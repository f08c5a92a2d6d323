"""What the tables hold, as immutable values."""

from typing import Any, Literal

from pydantic import Field

from bot.db.kinds import AnyChange, AnyEvent
from rules.core.library import Library
from rules.core.play_state import PlayState
from rules.core.ruleset import Ruleset
from rules.core.settings import Settings, Step
from rules.core.values import Value
from rules.mechanics.attacks import AttackOutcome
from rules.mechanics.calls import Opposition, Showing
from rules.mechanics.contests import FullContest
from rules.mechanics.turn_order import TurnOrder
from rules.registry import RULESETS, AnySheet, ruleset_of

UNSAVED = 0
DAY = 24 * 60 * 60
# How long a deleted character or campaign can be brought back.
RESTORABLE_DAYS = 30


class Record(Value):
    id: int = UNSAVED


class InCampaign(Record):
    campaign_id: int


class Campaign(Record):
    guild_id: int
    name: str = "Main campaign"
    is_default: bool = False
    gm_users: tuple[int, ...] = ()
    gm_roles: tuple[int, ...] = ()
    banned: tuple[str, ...] = ()
    needs_approval: bool = False
    # For each ruleset, the settings that differ from its defaults.
    setting_overrides: dict[str, dict[str, Any]] = Field(default_factory=dict)
    # What the server calls those who have played here, by user id.
    member_names: dict[int, str] = Field(default_factory=dict)
    # The channel of each public thread where a story was told. Discord forgets archived ones.
    thread_parents: dict[int, int] = Field(default_factory=dict)
    # From a file, and not yet confirmed. It counts as deleted meanwhile, and cannot be restored.
    staging: Literal["loading", "ready"] | None = None
    deleted_at: int | None = None

    @property
    def has_gms(self) -> bool:
        return bool(self.gm_users or self.gm_roles)

    def overrides_for(self, rules: str) -> dict[str, Any]:
        return self.setting_overrides.get(rules, {})

    def creation_settings(self, rules: str) -> Settings:
        """What a new character is built under here."""
        return RULESETS[rules].creation_settings(self.overrides_for(rules))


class Binding(InCampaign):
    channel_id: int


class CampaignLibrary(InCampaign):
    library: Library


class Character(InCampaign):
    # An NPC has no owner.
    owner_id: int | None
    name: str
    key: str
    sheet: AnySheet
    play_state: PlayState = PlayState.blank()
    saved_rolls: dict[str, str] = Field(default_factory=dict)
    # Counts changes of play state, so that a button can tell that it has already acted.
    revision: int = 0
    # A player's commands mean their character with the highest.
    active_order: int = 0
    # A reveal, a milestone or a GM's edit ends the first hour's free corrections.
    grace_ended: bool = False
    # The Themes that came out in play.
    revealed: tuple[str, ...] = ()
    # Never too low, so that at 0 a sheet is drawn without looking for any.
    waiting_reveals: int = 0
    has_portrait: bool = False
    retired: bool = False
    retired_by_gm: bool = False
    note: str = ""
    created_at: int
    deleted_at: int | None = None

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.sheet)


class Portrait(Record):
    character_id: int
    image: bytes


class Entry(Record):
    """A line of a character's history. A person is None where unknown, or erased."""

    character_id: int
    event: AnyEvent
    at: int
    asked_by: int | None
    # None too where no GM was needed.
    approved_by: int | None = None
    # A character's new player. It has a column, like the other people, so that it can be erased.
    given_to: int | None = None
    # Where it was asked for, and any story told.
    channel_id: int | None = None
    before: AnySheet | None = None
    after: AnySheet | None = None
    undoable: bool = False
    is_play: bool = False
    milestone_id: int | None = None


class UnusedAnswer(Value):
    """An answer that could not be used, kept so that nothing typed is lost."""

    text: str
    why: str = ""


class DraftOutcome(Value):
    """What a finished draft became: a new character, a line of history, or a request."""

    character_id: int | None = None
    entry_id: int | None = None
    request_id: int | None = None


class Draft(InCampaign):
    user_id: int
    # An edit has a character, and the sheet that it started from.
    character_id: int | None = None
    npc: bool = False
    base: AnySheet | None = None
    # None until a ruleset is picked.
    sheet: AnySheet | None = None
    unused_answers: dict[str, UnusedAnswer] = Field(default_factory=dict)
    updated_at: int
    # Closed with no outcome is discarded.
    closed_at: int | None = None
    outcome: DraftOutcome | None = None


class KeptRoll(InCampaign):
    user_id: int
    rolled: tuple[int, ...]
    character_id: int | None = None


# An offer or a counter waits for the player. A sealed secret is approved, and waits to be unveiled.
RequestStatus = Literal[
    "open", "offered", "countered", "sealed", "approved", "declined", "withdrawn", "void"
]


class Request(InCampaign):
    user_id: int
    character_id: int | None
    channel_id: int
    # Its card, once Discord has taken that.
    message_id: int | None = None
    change: AnyChange
    status: RequestStatus = "open"
    decided_by: int | None = None
    why_declined: str = ""
    # Decided in another channel, with no word yet where it was asked.
    player_untold: bool = False
    created_at: int
    closed_at: int | None = None


class Milestone(InCampaign):
    # None for the whole party.
    character_id: int | None
    title: str
    step: Step
    status: Literal["preview", "void", "granted", "undone"] = "preview"
    # For each ruleset, the campaign's settings that it moved: (before, after).
    raised_defaults: dict[str, dict[str, tuple[Any, Any]]] = Field(default_factory=dict)
    # Its announcement, once Discord has taken that.
    message_id: int | None = None
    created_at: int


class Contest(InCampaign):
    character_id: int
    # None against a rating.
    opponent_id: int | None
    state: FullContest
    # One that was called off counts as declined.
    status: Literal["challenged", "declined", "open", "over"]
    rolls: int = 0
    stakes: str = ""
    # They are shown only where they were named, which may be a secret channel.
    stakes_channel_id: int | None = None
    # Its one live card.
    channel_id: int | None = None
    message_id: int | None = None
    updated_at: int


class ContestSide(InCampaign):
    """Which character plays one of a contest's sides."""

    contest_id: int
    character_id: int
    side: int
    # Until they are out, or it is over. They then take their severe checks, and are free.
    standing: bool = True


class Call(InCampaign):
    """Something to roll for: the GM's call, or a player's own roll that a request hangs on."""

    # None for the whole party.
    character_id: int | None
    channel_id: int
    message_id: int | None = None
    what: str
    opposition: Opposition
    by_gm: bool
    created_at: int


class Attempt(InCampaign):
    """One character's roll for a call."""

    call_id: int
    character_id: int
    showing: Showing
    # The failure that a reveal undid.
    taken_back: Showing | None = None
    # Its own card, if Roll it made it and Discord has taken that.
    message_id: int | None = None
    at: int


class Fight(InCampaign):
    channel_id: int
    # Its one live card.
    message_id: int | None = None
    turns: TurnOrder
    turns_taken: int = 0
    ended: bool = False
    revision: int = 0
    updated_at: int


class Attack(InCampaign):
    """Kept so that it can be undone."""

    channel_id: int
    outcome: AttackOutcome
    undone: bool = False
    created_at: int


class Moment(InCampaign):
    """An entry of the chronicle, about one character, several, or none."""

    character_id: int | None = None
    party: tuple[int, ...] = ()
    event: AnyEvent
    at: int
    told_by: int | None
    channel_id: int | None
    message_id: int | None = None
    # What it reports, in case that is undone.
    entry_id: int | None = None
    milestone_id: int | None = None
    # Undone, or removed by a GM.
    struck: bool = False


class Meta(Record):
    key: str
    value: str
