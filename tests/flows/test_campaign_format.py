"""What a campaign's file holds, and what is refused in one. No worker and no Discord is needed."""

import gzip
import json
import re
import zlib
from base64 import b64encode
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from bot import features
from bot.db.kinds import Change, Event
from bot.db.tables import metadata
from bot.features.transfer import links, parts
from bot.features.transfer.campaign_lines import LINES, ROWS
from bot.features.transfer.unpacking import unpack
from rules.core.refusal import Refusal
from tests.flows.played import GOLDEN, file_of
from tests.flows.table import picture

features.import_all()

# Add to these, and to docs/campaign-file.md, what a campaign can do without. Anything else belongs
# in campaign_lines.py.
TABLES_LEFT_BEHIND = {"meta", "bindings", "drafts", "contests", "fights", "attacks"}
TABLES_LEFT_BEHIND |= {"contestants", "calls", "attempts"}
EVERYWHERE_LEFT_BEHIND = {"id", "campaign_id", "channel_id", "message_id"}
COLUMNS_LEFT_BEHIND = {
    "campaigns": {
        "guild_id",
        "is_default",
        "gm_users",
        "gm_roles",
        "staging",
        "deleted_at",
        "thread_parents",
    },
    "characters": {"revision", "grace_ended", "deleted_at"},
    "requests": {"why_declined", "player_untold", "closed_at"},
}
# The file has these in another form.
COLUMNS_DERIVED = {
    "campaigns": {"member_names"},
    "characters": {"name", "key", "has_portrait", "waiting_reveals"},
    "history": {"is_play"},
}
# In events and requests, the numbers that are no row's id, and the values that links.py
# has been checked against.
AMOUNTS = {"version", "count", "before", "after", "rating", "preview"}
NESTED = {"event", "step", "base", "proposed", "character"}


def test_every_table_and_column_travels_or_is_listed_as_left_behind():
    carried = {row.store.table.name: set(row.model_fields) for row in ROWS}
    assert set(metadata.tables) - TABLES_LEFT_BEHIND == set(carried)
    for name, fields in carried.items():
        left = COLUMNS_LEFT_BEHIND.get(name, set()) | COLUMNS_DERIVED.get(name, set())
        columns = set(metadata.tables[name].c.keys()) - EVERYWHERE_LEFT_BEHIND
        assert columns - fields == left, name


@pytest.mark.parametrize("kind", [*Event.kinds.values(), *Change.kinds.values()])
def test_every_id_and_story_inside_an_event_or_a_request_is_known(kind):
    fields = kind.model_fields
    for name, field in fields.items():
        if links.stays_behind(name):
            assert not field.is_required()
        elif name not in {*AMOUNTS, *links.LINKS, *NESTED}:
            assert not re.search(r"\b(int|bot|rules)\b", str(field.annotation)), name
    if issubclass(kind, Event) and kind.told is not Event.told:
        texts = {name: "Hushed" for name, field in fields.items() if field.annotation is str}
        assert "Hushed" not in links.untold(kind.model_construct(**texts)).told()


def test_the_manual_names_every_line_and_field_and_its_example_comes_in(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/campaign-file.md").read_text(encoding="utf-8")
    names = {
        field.alias or name for line in LINES.values() for name, field in line.model_fields.items()
    }
    assert [
        name for name in (*LINES, *names, *Event.kinds, *Change.kinds) if f"`{name}`" not in manual
    ] == []
    [example] = re.findall(r"(?s)```json\n(.*?)```", manual)
    assert read(tmp_path, example.encode()).campaign["name"] == "Harrow Tower"


def read(folder, *files):
    paths = [folder / str(number) for number in range(len(files))]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(data)
    return unpack(paths, folder / "records")


def refusal(folder, *files):
    with pytest.raises(Refusal) as refused:
        read(folder, *files)
    return str(refused.value)


@pytest.fixture
def lines():
    return [json.loads(line) for line in GOLDEN.read_bytes().splitlines()]


def first(lines, kind, within=""):
    return next(line for line in lines if line.get("type") == kind and within in json.dumps(line))


def test_a_file_that_is_cut_off_anywhere_or_has_a_byte_changed_is_refused(tmp_path):
    plain = GOLDEN.read_bytes()
    packed = gzip.compress(plain)
    for data in (packed[:-1], packed[:-8], packed[:900], packed[:30], plain[:-16], plain[:5000]):
        assert "cut off" in refusal(tmp_path, data)
    spoiled = packed[:-100] + bytes([packed[-100] ^ 1]) + packed[-99:]
    assert "damaged" in refusal(tmp_path, spoiled)


@pytest.mark.parametrize(
    "data", [b"", b"{}", b"[1]", b"\xff\xfe\x00", picture(), b'{"format": "untold-character"}']
)
def test_another_kind_of_file_is_refused(tmp_path, data):
    assert "not a file from /campaign export" in refusal(tmp_path, data)


HEADING = b'{"format": "untold-campaign", "version": 1}\n'


@pytest.mark.parametrize(
    ("filler", "times", "cause"),
    [
        (b"x" * 2**20, 4000, "a line of more than 8 MiB"),
        (b"\n" * 2**20, 4000, "at most 200,000 lines"),
        (b" " * 2**20 + b"\n", 4000, "256 MiB"),
    ],
    ids=["one line", "many lines", "many bytes"],
)
def test_a_file_that_unpacks_to_gigabytes_is_refused(tmp_path, capped, filler, times, cause):
    bomb = gzip.compress(HEADING) + zlib.compress(filler, wbits=31) * times
    assert len(bomb) < parts.PART_BYTES
    assert cause in refusal(tmp_path, bomb)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"[" * 500_000, "nesting"),
        (b'{"a":' * 300 + b"1" + b"}" * 300, "nesting"),
        (b"[" + b"{}," * 2_000_000 + b"1]", "1,000,000 values"),
        (b'{"a":' + b"9" * 100_000 + b"}", "a number"),
        (b'{"type": "campaign", "name": "a", "name": "b"}', "twice"),
        (b'{"type": "person", "id": "1", "name": "\\ud800"}', "a letter"),
        (b'{"type": "person", "id": "1", "name": "\\u0000"}', "NUL"),
        (b'{"type": "spell"}', "type: It must be campaign,"),
        (b"{]", "not JSON"),
    ],
    ids=range(9),
)
def test_a_line_that_no_campaign_has_is_refused_by_its_number(tmp_path, capped, line, cause):
    said = refusal(tmp_path, HEADING + line + b'\n{"type": "end"}')
    assert said.startswith("Line 2: ")
    assert cause in said


def test_parts_must_be_all_of_one_export(tmp_path, lines):
    def part(**heading):
        return file_of([lines[0] | {"parts": 2} | heading, lines[-1]])

    assert "left out 2" in refusal(tmp_path, part(), part())
    assert "attached twice" in refusal(tmp_path, part(), part(part=2), part())
    assert "different exports" in refusal(tmp_path, part(), part(part=2, mark="other"))
    assert "not “2”" in refusal(tmp_path, part(version=2))


def undone(event, times):
    return undone({"kind": "undone", "event": event}, times - 1) if times else event


@pytest.mark.parametrize(
    ("kind", "within", "changes", "cause"),
    [
        ("campaign", "", {"gm_users": ["5"]}, "gm_users: There is no such field"),
        ("campaign", "", {"settings": {"sma": {"level": 9999}}}, "settings.sma.level: The most"),
        ("campaign", "", {"settings": {"sma": {"luck": 1}}}, "no setting called “luck”"),
        ("campaign", "", {"settings": {"chess": {}}}, "“chess” is no ruleset"),
        ("campaign", "", {"not_played": ["themes", "theme-points", "classical", "sma"]}, "one"),
        ("character", "Vex", {"player": None}, "An NPC has none"),
        ("character", "Vex", {"player": str(2**63)}, "player: It must be less"),
        ("character", "Tulkoth", {"number": 1}, "An earlier character line has 1"),
        ("character", "Tulkoth", {"sheet.name": "vex"}, "Two characters are called"),
        ("character", "Tulkoth", {"sheet.skills": {"Brawn": 50}}, "the cap"),
        ("character", "Tulkoth", {"sheet.description": "Edited"}, "does not end in the sheet"),
        ("character", "Vex", {"condition.severe_checks": {"Moon": 1}}, "no sphere"),
        ("portrait", "", {"webp": b64encode(picture()).decode()}, "a whole WebP"),
        ("portrait", "", {"character": 77}, "number 77 of the characters"),
        ("milestone", "", {"step.levels": -5}, "from 0 to 999"),
        ("milestone", "", {"settings_raised": {"sma": {"level": [0, 1]}}}, "level: The least"),
        ("history", "Tulkoth", {"character": 1}, "not the kind of sheet"),
        ("history", "", {"event": undone({"kind": "deleted"}, 200)}, "nested too deeply"),
        ("history", "", {"channel_id": 5}, "channel_id: There is no such field"),
        ("chronicle", "runes", {"event.story": "x" * 1001}, "story: It can have at most 1,000"),
        ("chronicle", "runes", {"history": 9999}, "number 9999 of the history"),
        ("chronicle", "tower", {"party": [1, 77]}, "number 77 of the characters"),
        ("chronicle", "", {"event": {"kind": "deleted"}}, "does not tell of"),
        ("request", '"edit"', {"asks.undoes": 1}, "another character's"),
        ("request", '"edit"', {"status": "sealed"}, "cannot be sealed"),
        ("request", "Cook", {"character": None}, "every other request names one"),
        ("request", "Cook", {"asks.theme": "x" * 101}, "theme: It can have at most 100"),
        ("request", "Cook", {"status": "approved"}, "status: It must be"),
    ],
)
def test_a_file_cannot_do_what_play_could_not(tmp_path, lines, kind, within, changes, cause):
    line = first(lines, kind, within)
    for path, value in changes.items():
        outer, _, inner = path.rpartition(".")
        (line[outer] if outer else line)[inner] = value
    assert cause in refusal(tmp_path, file_of(lines))


@pytest.mark.parametrize(
    ("players", "cause"), [(1, "A player holds 50"), (100, "A campaign holds 500")]
)
def test_a_file_holds_no_more_characters_than_play_allows(tmp_path, lines, players, cause):
    vex = first(lines, "character", "Vex")
    lines[-1:-1] = [
        vex | {"number": n, "player": 1 + n % players, "sheet": vex["sheet"] | {"name": str(n)}}
        for n in range(100, 600)
    ]
    assert cause in refusal(tmp_path, file_of(lines))


def test_a_file_holds_no_more_requests_than_play_allows(tmp_path, lines):
    lines[-1:-1] = [first(lines, "request", "Cook")] * 10
    assert "at most 10 open requests" in refusal(tmp_path, file_of(lines))


def places_in(value):
    for key, held in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(held, dict | list) and key not in ("sheet", "before", "after"):
            yield from places_in(held)


def test_any_value_in_any_place_comes_in_or_is_refused(tmp_path, lines):
    chance = Random(14)
    junk = [None, True, 0, 1, 2, 3, -1, 2**62, 1.5, "", "x", "sma", [], [1], [[]], {}, {"a": 1}]
    refused = 0
    for _ in range(400):
        spoiled = list(lines)
        at = chance.randrange(len(lines))
        spoiled[at] = deepcopy(lines[at])
        holder, key = chance.choice(list(places_in(spoiled[at])))
        holder[key] = chance.choice(junk)
        try:
            read(tmp_path, file_of(spoiled))
        except Refusal:
            refused += 1
    assert 200 < refused < 400
