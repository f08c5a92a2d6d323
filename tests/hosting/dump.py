"""Writes this version's dump, which every later version must open whole.

python -m tests.hosting.dump

Run it once for each new migration. A dump of a released version is never written again.
"""

import asyncio
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.db import meta, schema
from bot.hosting import backups
from tests.flows.table import TULKOTH, VEX, WIZARD, set_table

DUMPS = Path(__file__).with_name("dumps")
SMA = "Saturday Morning Adventure"
MARCUS = {"rules": "theme-points", "name": "Marcus", "themes": "Ex-Gladiator 3, Spy 3, ? 3"}
ODA = {"rules": "classical", "name": "Ōda 🗡️", "attributes": "STR 3, DEX 3, WIL -2"}


def load(dump: Path, file: Path):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    return backups.sqlite_url(file)


async def _characters(table, gm, ann, bob):
    await gm.slash("campaign gm", add=gm)
    await gm.slash(
        "campaign create", name="North", channel=table.guild.create_text_channel("north")
    )
    await gm.slash("library add", kind="feats", entries="Tough 2: HP +4")
    await ann.slash("char create", **MARCUS)
    await ann.slash("char create", **ODA, abilities="Swordplay 3")
    await ann.slash("char create", **VEX | {"name": "Old Tom"})
    await ann.slash("char retire", note="He held the bridge.")
    await ann.slash("char create", **VEX | {"name": "Mistake"})
    await ann.press(await ann.slash("char delete"), "Delete")
    await ann.slash("char create", **VEX, motives="Greed 2")
    await bob.slash("char create", **TULKOTH, abilities="Fire Breath 4", feats="Tough")
    await gm.slash("char create", **VEX | {"name": "The Duke"}, npc=True)
    Image.new("RGB", (8, 8), "teal").save(picture := BytesIO(), "PNG")
    await bob.slash("char portrait", image=("tulkoth.png", picture.getvalue()))


async def _play(gm, ann, bob):
    await gm.press(await ann.slash("theme reveal", theme=WIZARD, story="I know these."), "Approve")
    await gm.press(await ann.slash("theme apply", theme="Sly Rogue", to="locks"), "Approve")
    await gm.press(await ann.slash("theme reveal", theme="Dragon"), "Decline")
    await gm.level_up(milestone="The tower falls")
    await bob.slash("hp", change="-7")
    await bob.slash("roll", what="STR + Brawn", save_as="Heave")
    await gm.slash("checks", character="Marcus", count=1, sphere="Physical")
    await ann.press(await ann.slash("contest start", what="Sly Rogue", against="9"), "Roll")
    await bob.answer(await gm.slash("call", what="Hold the gate", against="hard"), "Roll")
    await gm.slash("init start")
    await gm.slash("init add", name="Goblin", count=2)
    await bob.slash("item add", name="Torch", count=3)
    await gm.slash("condition add", name="Dazed", character="Tulkoth", rounds=2)
    await bob.slash("attack", target="Goblin 1", what="Unarmed")


async def _loose_ends(gm, ann, bob):
    await gm.slash("levelup", character="Marcus")
    await ann.slash("theme reveal", theme="Heir to the throne")
    await ann.slash("theme apply", theme="Sly Rogue", to="acrobatics")
    await bob.edit("Skills", skills="Brawn 1")
    await bob.press(await bob.slash("levelup"), "Ask the GM")
    await gm.press(await gm.slash("campaign settings"), "New characters need approval: no")
    await bob.slash("char create", rules="themes", name="Newcomer", themes="Bard; ?; ?; ?")
    await gm.set(SMA, "Rolled attributes")
    await bob.slash("char create", rules="sma", name="Unfinished", skills="Swordplay - 3")


async def main():
    with TemporaryDirectory() as folder:
        await backups.prepare(url := backups.sqlite_url(Path(folder, "untold.db")))
        async with set_table(url) as table:
            people = table.gm, table.ann, table.bob
            await _characters(table, *people)
            await _play(*people)
            await _loose_ends(*people)
            await meta.remember(table.database, "written by", schema.LATEST)
        with closing(sqlite3.connect(url.database)) as connection:
            lines = "".join(f"{line}\n" for line in connection.iterdump())
    (DUMPS / f"{schema.LATEST}.sql").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
