"""History becomes events, with the stories that its requests still hold, and begins a chronicle.

It imports nothing of the bot's, so that it does the same whatever the bot becomes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import op
from sqlalchemy.types import TypeEngine

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]
Row = sa.Row[*tuple[Any, ...]]
Requests = dict[tuple[object, ...], list[tuple[Row, Json]]]

BATCH = 500
RENAMED = (
    ("campaigns", "chosen", "setting_overrides"),
    ("characters", "condition", "play_state"),
    ("characters", "preference", "active_order"),
    ("characters", "seasoned", "grace_ended"),
    ("drafts", "unread", "unused_answers"),
    ("milestones", "starts", "raised_defaults"),
    ("history", "user_id", "asked_by"),
    ("history", "what", "event"),
)
# Each with the value for the rows that there are. None lets it be NULL.
ADDED: tuple[tuple[str, str, TypeEngine[Any], Any], ...] = (
    ("campaigns", "member_names", sa.Text(), "{}"),
    ("campaigns", "thread_parents", sa.Text(), "{}"),
    ("campaigns", "staging", sa.Text(), None),
    ("characters", "revealed", sa.Text(), "[]"),
    ("characters", "waiting_reveals", sa.Integer(), "0"),
    ("characters", "retired_by_gm", sa.Boolean(), sa.false()),
    ("contests", "stakes", sa.Text(), ""),
    ("contests", "stakes_channel_id", sa.BigInteger(), None),
    ("contests", "channel_id", sa.BigInteger(), None),
    ("contests", "message_id", sa.BigInteger(), None),
    ("drafts", "closed_at", sa.BigInteger(), None),
    ("drafts", "outcome", sa.Text(), None),
    ("fights", "message_id", sa.BigInteger(), None),
    ("fights", "ended", sa.Boolean(), sa.false()),
    ("history", "approved_by", sa.BigInteger(), None),
    ("history", "given_to", sa.BigInteger(), None),
    ("history", "channel_id", sa.BigInteger(), None),
    ("milestones", "message_id", sa.BigInteger(), None),
    ("requests", "message_id", sa.BigInteger(), None),
    ("requests", "why_declined", sa.Text(), ""),
    ("requests", "player_untold", sa.Boolean(), sa.false()),
)
DROPPED_INDEXES = (
    "ix_characters_campaign_id_owner_id_preference",
    "ix_history_user_id",
    "ix_history_is_play_at",
    "ix_history_milestone_id",
    "ix_requests_decided_by",
)
INDEXED_WHERE_SET = (
    ("drafts", "closed_at"),
    ("campaigns", "deleted_at"),
    ("characters", "deleted_at"),
    ("requests", "closed_at"),
    ("history", "approved_by"),
    ("history", "given_to"),
    ("history", "milestone_id"),
    ("chronicle", "milestone_id"),
    ("requests", "decided_by"),
)
INDEXED = (
    ("characters", "campaign_id", "owner_id", "active_order"),
    ("history", "asked_by"),
    ("milestones", "status", "created_at"),
    ("contests", "updated_at"),
    ("fights", "updated_at"),
)
# Every wording that 0001 had. A group is a field of the event.
WORDINGS: tuple[tuple[str, Json], ...] = (
    (r"Created", {"kind": "arrived"}),
    (r"Imported", {"kind": "arrived", "imported": True}),
    (r"Retired", {"kind": "retired"}),
    (r"Deleted", {"kind": "deleted"}),
    (r"Restored", {"kind": "restored"}),
    (r"Renamed, as the name was reused", {"kind": "renamed"}),
    (r"Given to a new player", {"kind": "given"}),
    (r"New portrait", {"kind": "portrait"}),
    (r"Removed the portrait", {"kind": "portrait", "removed": True}),
    (r"Took up the campaign's settings", {"kind": "refitted"}),
    (r"Took (?P<count>\d+) severe checks? in a contest", {"kind": "checks-taken"}),
    (r"Severe checks(?: \((?P<sphere>\w+)\))? set to (?P<count>\d+)", {"kind": "checks-set"}),
    (r"Revealed (?P<theme>.*)", {"kind": "revealed"}),
    (r"Ruled on (?P<theme>.*)", {"kind": "ruled"}),
    (r"(?:Edited|Approved an edit of) (?P<parts>.*)", {"kind": "edited"}),
    (r"Milestone(?:: (?P<title>.*))?", {"kind": "milestone", "step": {}}),
    (r"Undid: (?P<event>.*)", {"kind": "undone"}),
)
# Apart, since an ability may be called "Revealed Truth".
WORDINGS_OF_PLAY: tuple[tuple[str, Json], ...] = (
    (r"Rested", {"kind": "rested"}),
    (r"(?:(?P<ability>.*): )?(?P<pool>HP|MP) (?P<before>\d+) → (?P<after>\d+)", {"kind": "pool"}),
)
EVENT_OF_REQUEST = {
    "reveal": "revealed",
    "ruling": "ruled",
    "edit": "edited",
    "level-up": "milestone",
    "arrival": "arrived",
}
COUNT_WAITING = """
    UPDATE characters SET waiting_reveals = (
        SELECT count(*) FROM requests WHERE character_id = characters.id AND closed_at IS NULL
    ) WHERE id IN (SELECT character_id FROM requests WHERE closed_at IS NULL)
"""
ADD_CONTESTANTS = """
    INSERT INTO contestants (campaign_id, contest_id, character_id, side, standing)
    SELECT campaign_id, id, character_id, 0, status <> 'over' FROM contests UNION ALL
    SELECT campaign_id, id, opponent_id, 1, status <> 'over' FROM contests
    WHERE opponent_id IS NOT NULL
"""


def upgrade() -> None:
    _change_tables()
    for campaign_id in _run("SELECT id FROM campaigns").scalars().all():
        _convert_history(campaign_id)
        _begin_chronicle(campaign_id)
    _run(COUNT_WAITING)
    _run(ADD_CONTESTANTS)
    _convert_foes()


def _run(sql: str, values: Json | list[Json] | None = None) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(sql), values)


def _loads(text: str | None) -> Json:
    """A damaged row is carried over as it is, for `untold check` to name."""
    try:
        found = orjson.loads(text or "{}")
    except orjson.JSONDecodeError:
        return {}
    return found if isinstance(found, dict) else {}


def _dumps(value: object) -> str:
    return orjson.dumps(value).decode()


def _required(name: str, kind: TypeEngine[Any], *, index: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, index=index)


def _part_of(table: str, name: str, *, nullable: bool = True) -> sa.Column[int]:
    parent = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer(), parent, nullable=nullable, index=True)


def _create(table: str, *columns: sa.Column[Any]) -> None:
    key = sa.Column("id", sa.Integer(), primary_key=True)
    campaign = _part_of("campaigns", "campaign_id", nullable=False)
    op.create_table(table, key, campaign, *columns, sqlite_autoincrement=True)


def _change_tables() -> None:
    for index in DROPPED_INDEXES:
        op.drop_index(index)
    for table, old, new in RENAMED:
        op.execute(f'ALTER TABLE {table} RENAME COLUMN "{old}" TO {new}')
    for table, name, kind, default in ADDED:
        op.add_column(
            table, sa.Column(name, kind, nullable=default is None, server_default=default)
        )
    _add_tables()
    for table, *columns in INDEXED:
        op.create_index(f"ix_{table}_{'_'.join(columns)}", table, columns)
    for table, column in INDEXED_WHERE_SET:
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            f"ix_{table}_{column}", table, [column], sqlite_where=is_set, postgresql_where=is_set
        )
    # An index is used only if its condition is spelt as each database's queries spell it.
    op.create_index(
        "ix_history_at",
        "history",
        ["at"],
        sqlite_where=sa.text("is_play = 1"),
        postgresql_where=sa.text("is_play"),
    )


def _add_tables() -> None:
    _create(
        "attacks",
        _required("channel_id", sa.BigInteger()),
        _required("outcome", sa.Text()),
        _required("undone", sa.Boolean()),
        _required("created_at", sa.BigInteger(), index=True),
    )
    _create(
        "chronicle",
        _part_of("characters", "character_id"),
        _required("party", sa.Text()),
        _required("event", sa.Text()),
        _required("at", sa.BigInteger()),
        sa.Column("told_by", sa.BigInteger(), index=True),
        sa.Column("channel_id", sa.BigInteger()),
        sa.Column("message_id", sa.BigInteger()),
        _part_of("history", "entry_id"),
        sa.Column("milestone_id", sa.Integer(), sa.ForeignKey("milestones.id", ondelete="CASCADE")),
        _required("struck", sa.Boolean()),
    )
    _create(
        "contestants",
        _part_of("contests", "contest_id", nullable=False),
        _part_of("characters", "character_id", nullable=False),
        _required("side", sa.Integer()),
        _required("standing", sa.Boolean()),
    )
    _create(
        "calls",
        _part_of("characters", "character_id"),
        _required("channel_id", sa.BigInteger()),
        sa.Column("message_id", sa.BigInteger()),
        _required("what", sa.Text()),
        _required("opposition", sa.Text()),
        _required("by_gm", sa.Boolean()),
        _required("created_at", sa.BigInteger(), index=True),
    )
    _create(
        "attempts",
        _part_of("calls", "call_id", nullable=False),
        _part_of("characters", "character_id", nullable=False),
        _required("showing", sa.Text()),
        sa.Column("taken_back", sa.Text()),
        sa.Column("message_id", sa.BigInteger()),
        _required("at", sa.BigInteger()),
    )


def _field(name: str, text: str) -> object:
    if name == "event":
        return _event(text)
    if name == "parts":
        return [] if text == "ratings" else re.split(", | and ", text)
    return int(text) if name in ("count", "before", "after") else text


def _event(what: str, *, is_play: bool = False) -> Json:
    for wording, event in WORDINGS_OF_PLAY if is_play else WORDINGS:
        if found := re.fullmatch(wording, what, re.DOTALL):
            return event | {k: _field(k, text) for k, text in found.groupdict().items() if text}
    return {"kind": what}


def _real_steps(campaign_id: int) -> dict[int, Json]:
    """0001 stored every step as a full one. It was small if a tier that could rise did not."""
    steps = {}
    granted = "SELECT id, step FROM milestones WHERE campaign_id = :id AND status <> 'preview'"
    for milestone_id, text in _run(granted, {"id": campaign_id}).all():
        step = steps[milestone_id] = _loads(text)
        sheets = 'SELECT "before", "after" FROM history WHERE milestone_id = :id'
        for pair in _run(sheets, {"id": milestone_id}).all() if step.get("levels") else ():
            before, after = (_loads(sheet).get("settings", {}) for sheet in pair)
            could_rise = (
                before.get("tier") not in (None, "Super-Hero") and before.get("pool") is None
            )
            if could_rise and before["tier"] == after.get("tier"):
                step["small"] = True
                values = {"id": milestone_id, "step": _dumps(step)}
                _run("UPDATE milestones SET step = :step WHERE id = :id", values)
                break
    return steps


def _approved(campaign_id: int) -> Requests:
    """A request was closed in the same second as its line was written."""
    found: Requests = defaultdict(list)
    approved = "SELECT * FROM requests WHERE campaign_id = :id AND status = 'approved' ORDER BY id"
    for request in _run(approved, {"id": campaign_id}):
        change = _loads(request.change)
        kind = "undone" if change.get("undoes") else EVENT_OF_REQUEST.get(change.get("kind", ""))
        who = request.character_id or change.get("belongings", {}).get("sheet", {}).get("name")
        found[kind, who, request.closed_at, change.get("theme")].append((request, change))
    return found


def _lines(campaign_id: int) -> Iterator[Row]:
    """The latest first. Sheets are large, and only an arrival's is wanted, for its name."""
    characters = "SELECT id FROM characters WHERE campaign_id = :id"
    for character_id in _run(characters, {"id": campaign_id}).scalars().all():
        yield from _run(
            "SELECT h.id, character_id, asked_by, at, event, is_play, milestone_id, owner_id,"
            ' retired, note, CASE WHEN "before" IS NULL THEN "after" END AS first_sheet'
            " FROM history h JOIN characters c ON c.id = character_id"
            " WHERE character_id = :id ORDER BY h.id DESC",
            {"id": character_id},
        ).all()


def _convert_history(campaign_id: int) -> None:
    steps = _real_steps(campaign_id)
    approved = _approved(campaign_id)
    # Only a character's latest farewell and latest new player are known.
    seen = set()
    batch = []
    for line in _lines(campaign_id):
        event = _event(line.event, is_play=line.is_play)
        kind = event["kind"]
        row = dict.fromkeys(("approved_by", "given_to", "channel_id")) | {"asked_by": line.asked_by}
        who = _loads(line.first_sheet).get("name") if kind == "arrived" else line.character_id
        needed_gm = kind in ("revealed", "ruled") or line.event.startswith("Approved an edit")
        could_be_asked = needed_gm or kind != "edited"
        if could_be_asked and (requests := approved.get((kind, who, line.at, event.get("theme")))):
            request, change = requests.pop()
            row["asked_by"] = request.user_id
            row |= {"approved_by": request.decided_by, "channel_id": request.channel_id}
            event |= {key: change[key] for key in ("story", "covers") if change.get(key)}
        elif needed_gm and line.asked_by != line.owner_id:
            row |= {"asked_by": None, "approved_by": line.asked_by}
        if kind == "milestone":
            event["step"] = steps.get(line.milestone_id, {})
        if (line.character_id, kind) not in seen:
            seen.add((line.character_id, kind))
            event |= {"note": line.note} if kind == "retired" and line.retired else {}
            row |= {"given_to": line.owner_id} if kind == "given" else {}
        batch.append(row | {"id": line.id, "event": _dumps(event)})
        if len(batch) == BATCH:
            _save(batch)
    _save(batch)


def _save(batch: list[Json]) -> None:
    if batch:
        columns = ", ".join(f"{name} = :{name}" for name in batch[0] if name != "id")
        _run(f"UPDATE history SET {columns} WHERE id = :id", batch)
        batch.clear()


def _begin_chronicle(campaign_id: int) -> None:
    """From the players' characters' history, less what was undone."""
    lines = _run(
        "SELECT h.id, character_id, event, at, asked_by, channel_id, milestone_id, undoable,"
        " owner_id, retired FROM history h JOIN characters c ON c.id = character_id"
        " WHERE campaign_id = :id AND owner_id IS NOT NULL AND NOT is_play ORDER BY h.id",
        {"id": campaign_id},
    ).all()
    moments: dict[object, Json] = {}
    revealed = defaultdict(list)
    retired_by_gm = {}
    for line in lines:
        event = _loads(line.event)
        if event["kind"] == "retired" and line.retired:
            retired_by_gm[line.character_id] = line.asked_by not in (None, line.owner_id)
        stands = line.undoable and event["kind"] in ("revealed", "ruled", "milestone")
        if not (stands or event["kind"] in ("arrived", "retired")):
            continue
        if event["kind"] == "revealed":
            revealed[line.character_id].append(event["theme"])
        key = ("milestone", line.milestone_id) if line.milestone_id else line.id
        moments.setdefault(key, {"line": line, "cast": []})["cast"].append(line.character_id)
    for moment in moments.values():
        _add_moment(campaign_id, **moment)
    for character_id, themes in revealed.items():
        values = {"id": character_id, "themes": _dumps(themes)}
        _run("UPDATE characters SET revealed = :themes WHERE id = :id", values)
    for character_id, by_gm in retired_by_gm.items():
        values = {"id": character_id, "by_gm": by_gm}
        _run("UPDATE characters SET retired_by_gm = :by_gm WHERE id = :id", values)


def _add_moment(campaign_id: int, line: Row, cast: list[int]) -> None:
    moment = {
        "campaign_id": campaign_id,
        "character_id": None if cast[1:] else cast[0],
        "party": _dumps(cast if cast[1:] else []),
        "event": line.event,
        "at": line.at,
        "told_by": line.asked_by,
        "channel_id": line.channel_id,
        "entry_id": None if cast[1:] else line.id,
        "milestone_id": line.milestone_id,
        "struck": False,
    }
    places = ", ".join(f":{name}" for name in moment)
    _run(f"INSERT INTO chronicle ({', '.join(moment)}) VALUES ({places})", moment)


def _convert_foes() -> None:
    for fight_id, text in _run("SELECT id, turns FROM fights").all():
        turns = _loads(text)
        if foes := [each["foe"] for each in turns.get("combatants", ()) if each["foe"]]:
            for foe in foes:
                foe |= {"play_state": foe.pop("condition"), "bloodied_below": foe["max_hp"] // 4}
            values = {"id": fight_id, "turns": _dumps(turns)}
            _run("UPDATE fights SET turns = :turns WHERE id = :id", values)
