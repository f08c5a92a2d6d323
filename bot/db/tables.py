"""The schema. Times are Unix seconds, and every row but `meta` hangs from a campaign."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)
from sqlalchemy.schema import SchemaItem
from sqlalchemy.types import TypeEngine

metadata = MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})


def _table(name: str, *items: SchemaItem) -> Table:
    # Without AUTOINCREMENT SQLite reuses ids, and an old button would act on a new row.
    key = Column("id", Integer, primary_key=True)
    return Table(name, metadata, key, *items, sqlite_autoincrement=True)


def _column(name: str, kind: type[TypeEngine[Any]], *, optional: bool = False) -> Column[Any]:
    return Column(name, kind, nullable=optional)


def _json(name: str, *, optional: bool = False) -> Column[str]:
    # Text, because JSONB would reorder a player's skills.
    return Column(name, Text, nullable=optional, info={"json": True})


def _part_of(table: str, name: str, *, optional: bool = False) -> Column[int]:
    parent = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Integer, parent, nullable=optional, index=True)


def _user(name: str = "user_id", *, optional: bool = False) -> Column[int]:
    return Column(name, BigInteger, nullable=optional, index=True)


def _where(condition: str, *names: str, unique: bool = False) -> Index:
    # A migration gives PostgreSQL the same condition. Doing so here would load 2 MiB of dialect.
    return Index(None, *names, unique=unique, sqlite_where=text(condition))


def _where_set(name: str) -> Index:
    """An index of the few rows that have a value there."""
    return _where(f"{name} IS NOT NULL", name)


campaigns = _table(
    "campaigns",
    _column("guild_id", BigInteger),
    _column("name", Text),
    _column("is_default", Boolean),
    _json("gm_users"),
    _json("gm_roles"),
    _json("banned"),
    _column("needs_approval", Boolean),
    _json("setting_overrides"),
    _json("member_names"),
    _json("thread_parents"),
    _column("staging", Text, optional=True),
    _column("deleted_at", BigInteger, optional=True),
    Index(None, "guild_id"),
    _where_set("deleted_at"),
)

bindings = _table(
    "bindings",
    _part_of("campaigns", "campaign_id"),
    _column("channel_id", BigInteger),
    Index(None, "channel_id", unique=True),
)

libraries = _table("libraries", _part_of("campaigns", "campaign_id"), _json("library"))

characters = _table(
    "characters",
    _part_of("campaigns", "campaign_id"),
    _user("owner_id", optional=True),
    _column("name", Text),
    _column("key", Text),
    _json("sheet"),
    _json("play_state"),
    _json("saved_rolls"),
    _column("revision", Integer),
    _column("active_order", Integer),
    _column("grace_ended", Boolean),
    _json("revealed"),
    _column("waiting_reveals", Integer),
    _column("has_portrait", Boolean),
    _column("retired", Boolean),
    _column("retired_by_gm", Boolean),
    _column("note", Text),
    _column("created_at", BigInteger),
    _column("deleted_at", BigInteger, optional=True),
    Index(None, "campaign_id", "owner_id", "active_order"),
    _where_set("deleted_at"),
    _where("deleted_at IS NULL", "campaign_id", "key", unique=True),
)

portraits = _table(
    "portraits", _part_of("characters", "character_id"), _column("image", LargeBinary)
)

history = _table(
    "history",
    _part_of("characters", "character_id"),
    _json("event"),
    _column("at", BigInteger),
    _user("asked_by", optional=True),
    _column("approved_by", BigInteger, optional=True),
    _column("given_to", BigInteger, optional=True),
    _column("channel_id", BigInteger, optional=True),
    _json("before", optional=True),
    _json("after", optional=True),
    _column("undoable", Boolean),
    _column("is_play", Boolean),
    Column("milestone_id", Integer, ForeignKey("milestones.id", ondelete="SET NULL")),
    _where("is_play = 1", "at"),
    _where_set("milestone_id"),
    _where_set("approved_by"),
    _where_set("given_to"),
)

drafts = _table(
    "drafts",
    _part_of("campaigns", "campaign_id"),
    _user(),
    _part_of("characters", "character_id", optional=True),
    _column("npc", Boolean),
    _json("base", optional=True),
    _json("sheet", optional=True),
    _json("unused_answers"),
    _column("updated_at", BigInteger),
    _column("closed_at", BigInteger, optional=True),
    _json("outcome", optional=True),
    _where_set("closed_at"),
)

kept_rolls = _table(
    "kept_rolls",
    _part_of("campaigns", "campaign_id"),
    _user(),
    _json("rolled"),
    Column("character_id", Integer, ForeignKey("characters.id", ondelete="SET NULL"), index=True),
)

requests = _table(
    "requests",
    _part_of("campaigns", "campaign_id"),
    _user(),
    _part_of("characters", "character_id", optional=True),
    _column("channel_id", BigInteger),
    _column("message_id", BigInteger, optional=True),
    _json("change"),
    _column("status", Text),
    _column("decided_by", BigInteger, optional=True),
    _column("why_declined", Text),
    _column("player_untold", Boolean),
    _column("created_at", BigInteger),
    _column("closed_at", BigInteger, optional=True),
    Index(None, "campaign_id", "closed_at"),
    _where_set("decided_by"),
    _where_set("closed_at"),
)

milestones = _table(
    "milestones",
    _part_of("campaigns", "campaign_id"),
    _part_of("characters", "character_id", optional=True),
    _column("title", Text),
    _json("step"),
    _column("status", Text),
    _json("raised_defaults"),
    _column("message_id", BigInteger, optional=True),
    _column("created_at", BigInteger),
    Index(None, "status", "created_at"),
)

contests = _table(
    "contests",
    _part_of("campaigns", "campaign_id"),
    _part_of("characters", "character_id"),
    _part_of("characters", "opponent_id", optional=True),
    _json("state"),
    _column("status", Text),
    _column("rolls", Integer),
    _column("stakes", Text),
    _column("stakes_channel_id", BigInteger, optional=True),
    _column("channel_id", BigInteger, optional=True),
    _column("message_id", BigInteger, optional=True),
    _column("updated_at", BigInteger),
    Index(None, "updated_at"),
)

contestants = _table(
    "contestants",
    _part_of("campaigns", "campaign_id"),
    _part_of("contests", "contest_id"),
    _part_of("characters", "character_id"),
    _column("side", Integer),
    _column("standing", Boolean),
)

calls = _table(
    "calls",
    _part_of("campaigns", "campaign_id"),
    _part_of("characters", "character_id", optional=True),
    _column("channel_id", BigInteger),
    _column("message_id", BigInteger, optional=True),
    _column("what", Text),
    _json("opposition"),
    _column("by_gm", Boolean),
    _column("created_at", BigInteger),
    Index(None, "created_at"),
)

attempts = _table(
    "attempts",
    _part_of("campaigns", "campaign_id"),
    _part_of("calls", "call_id"),
    _part_of("characters", "character_id"),
    _json("showing"),
    _json("taken_back", optional=True),
    _column("message_id", BigInteger, optional=True),
    _column("at", BigInteger),
)

fights = _table(
    "fights",
    _part_of("campaigns", "campaign_id"),
    _column("channel_id", BigInteger),
    _column("message_id", BigInteger, optional=True),
    _json("turns"),
    _column("turns_taken", Integer),
    _column("ended", Boolean),
    _column("revision", Integer),
    _column("updated_at", BigInteger),
    Index(None, "updated_at"),
)

attacks = _table(
    "attacks",
    _part_of("campaigns", "campaign_id"),
    _column("channel_id", BigInteger),
    _json("outcome"),
    _column("undone", Boolean),
    _column("created_at", BigInteger),
    Index(None, "created_at"),
)

chronicle = _table(
    "chronicle",
    _part_of("campaigns", "campaign_id"),
    _part_of("characters", "character_id", optional=True),
    _json("party"),
    _json("event"),
    _column("at", BigInteger),
    _user("told_by", optional=True),
    _column("channel_id", BigInteger, optional=True),
    _column("message_id", BigInteger, optional=True),
    _part_of("history", "entry_id", optional=True),
    Column("milestone_id", Integer, ForeignKey("milestones.id", ondelete="CASCADE")),
    _column("struck", Boolean),
    _where_set("milestone_id"),
)

meta = _table("meta", _column("key", Text), _column("value", Text), Index(None, "key", unique=True))
