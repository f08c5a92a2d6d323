"""An evening that 0.1.0 stored, and the buttons that it left in the channel."""

import json
import re
from pathlib import Path

import pytest

from bot.db import stores
from bot.hosting import backups
from bot.hosting.audit import audit
from tests.flows.seen import Form
from tests.flows.table import WIZARD, set_table
from tests.hosting.dump import load

RELEASE = Path(__file__).with_name("0.1.0")
BUTTONS = json.loads((RELEASE / "buttons.json").read_text(encoding="utf-8"))


@pytest.fixture
async def table(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The simulator gives the same ids each time, but they move with the number of commands.
    async with set_table(database_url) as table:
        ids = [each.id for each in (table.gm, table.ann, table.bob, table.guild, table.channel)]
    now = {
        f"14560744439808000{then}": str(new)
        for then, new in zip((21, 22, 23, 24, 26), ids, strict=True)
    }
    dump = (RELEASE / "database.sql").read_text(encoding="utf-8")
    Path("dump.sql").write_text(
        re.sub(r"\d{19}", lambda old: now.get(old[0], old[0]), dump), "utf-8"
    )
    load(Path("dump.sql"), tmp_path / "backup.db")
    await backups.restore(database_url, tmp_path / "backup.db")
    async with set_table(database_url) as table:
        yield table
    assert not (await audit(database_url)).problems


async def history(person, character):
    card = await person.slash("char history", character=character)
    texts = [await person.pages(card)]
    while "Older" in card.buttons:
        texts.append(await person.pages(card := await person.press(card, "Older")))
    return "\n".join(texts)


async def test_every_line_of_history_says_what_it_said(table):
    async with table.database.read() as tx:
        headlines = [entry.event.headline() for entry in await stores.history.where().all(tx)]
    assert headlines == [
        "Created",
        "Created",
        f"Revealed {WIZARD}",
        "Revealed Old soldier",
        "Ruled on Sly Rogue",
        "Milestone (a small step): A quiet winter",
        "Milestone: The tower falls",
        "Milestone: The tower falls",
        "Edited skills",
        "Edited description and species",
        "Undid: Edited description and species",
        "HP 33 → 26",
        "Revealed Truth: MP 21 → 17",
        "Rested",
        "New portrait",
        "Removed the portrait",
        "Milestone",
        "Created",
        "Severe checks (Mental) set to 2",
        "Severe checks set to 1",
        "Given to a new player",
        "Imported",
        "Deleted",
        "Imported",
        "Renamed, as the name was reused",
        "Restored",
        "Took 2 severe checks in a contest",
        "Retired",
        "Took up the campaign's settings",
    ]


async def test_stories_farewells_and_both_people_are_rescued(table):
    ann, bob, gm = table.ann, table.bob, table.gm
    vex = await history(ann, "Vex")
    assert "I know these runes." in vex
    assert "The seal is mine." in vex
    # Her arrival, two reveals and a ruling; his edit and his level-up.
    assert vex.count(f"Ann · approved by <@{gm.id}>") == 4
    assert (await history(bob, "Tulkoth")).count(f"Bob · approved by <@{gm.id}>") == 2
    oda = await history(ann, "Oda")
    assert "She held the bridge." in oda
    assert "to Ann" in oda


@pytest.mark.parametrize(
    ("who", "card", "label", "values", "expected"),
    [
        ("gm", "open reveal", "Approve", [], "Look at the birthmark."),
        ("gm", "open reveal", "Counter", [], "wording"),
        ("gm", "open reveal", "Decline", [], "remains a mystery"),
        ("ann", "countered ruling", "Accept", [], "covers\ntumbling"),
        ("ann", "approved reveal", "Roll it", [], WIZARD),
        ("bob", "milestone", "Spend points", [], "Skill points"),
        ("ann", "retired", "Return to play", [], "Oda is back"),
        ("bob", "sheet", "History", [], "History of Tulkoth"),
        ("bob", "history", "Older", [], "Undid: Edited"),
        ("bob", "history", "See a change in full…", ["9"], "Edited skills"),
        ("ann", "contest", "Roll", [], "🎲 Vex"),
        ("gm", "fight", "Next", [], "is up"),
        ("bob", "which way", "Lose 7", [], "37/44"),
        ("gm", "preview", "Confirm", [], "Level 3 → Level 4"),
        ("bob", "builder", "Skills", [], "skills"),
        ("bob", "dials", "+2", [], "AGI +2"),
        ("gm", "ruleset", "Change a setting…", ["rating"], "Theme rating"),
        ("gm", "library list", "Add feats", [], "entries"),
        ("bob", "player's list", "Open a sheet…", ["1"], "Old soldier"),
        ("bob", "levelup", "Ask the GM", [], "A level-up for Tulkoth"),
        ("bob", "privacy", "All servers", [], "On all servers: 1"),
    ],
)
async def test_a_posted_button_does_what_it_did(table, who, card, label, values, expected):
    person = getattr(table, who)
    data = {"custom_id": BUTTONS[card][label], "component_type": 3 if values else 2}
    answer = await person.send(await person.slash("party"), data | {"values": values})
    if isinstance(answer, Form):
        assert expected in str(answer.result.modal)
    else:
        assert expected in "\n".join(each.text for each in (answer, *answer.followups))


async def test_the_chronicle_begins_with_what_had_happened(table):
    book = await table.bob.slash("chronicle", character="Vex")
    for told in ("Enter Vex", "The seal is mine.", "covers locks", "for Tulkoth and Vex"):
        assert told in book
    sheet = await table.ann.sheet()
    assert "Old soldier +4 ✨" in sheet
    assert "A slot is held for Heir to the throne" in sheet
