"""A campaign with something of everything that travels in its file.

python -m tests.flows.played    writes it as the golden file, for a version that is not yet released
"""

import asyncio
import gzip
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.core import workers
from bot.features.transfer.parts import VERSION
from bot.hosting import backups
from tests.flows.table import TULKOTH, VEX, WIZARD, picture, set_table

GOLDEN = Path(__file__).with_name("golden") / "campaigns" / f"version-{VERSION}.jsonl"
RUNES = "I know these runes."


async def undo(person, **options):
    preview = await person.slash("char undo", **options)
    return await person.press(preview, next(iter(preview.buttons)))


def without_workers():
    """The same jobs, in this process."""
    return patch.object(workers, "run", lambda job, *arguments, **_: job(*arguments))


async def play(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await gm.slash("campaign rename", name="Harrow Tower")
    await gm.slash("library add", kind="feats", entries="Tough 2: HP +4")
    await ann.slash("char create", **VEX | {"name": "Gone"})
    await ann.slash("char create", **VEX)
    await ann.slash("char portrait", image=("me.png", picture()))
    await bob.slash("char create", **VEX | {"name": "Old Tom"})
    await bob.slash("char retire", note="He held the bridge.")
    await bob.slash("char create", **TULKOTH)
    await gm.slash("char create", rules="sma", name="Ogre", attributes="STR 9", npc=True)
    await gm.level_up(milestone="The tower falls")
    await ann.press(await ann.slash("char delete", character="Gone"), "Delete")
    await gm.press(await ann.slash("theme reveal", theme=WIZARD, story=RUNES), "Approve")
    await gm.press(await ann.slash("theme apply", theme="Sly Rogue", to="locks"), "Approve")
    await gm.answer(await gm.slash("chronicle"), "Add a note", note="Winter comes.")
    await bob.edit("About", description="A mistake.")
    await undo(bob)
    await bob.slash("hp", change="-7")
    await bob.slash("roll", what="STR + Brawn", save_as="Heave")
    await gm.edit("Skills", "Tulkoth", skills=f"{TULKOTH['skills']}, Swimming 1")
    await undo(bob)
    await gm.slash("item add", name="Ruby", count=3, character="Tulkoth")
    await gm.slash("condition add", name="Poisoned -2", character="Tulkoth")
    contest = await ann.slash("contest start", what="Sly Rogue", against="9")
    await ann.press(await ann.press(contest, "Concede"), "Vex concedes")
    call = await gm.slash("call", what="Feed the army", against="30", character="Vex")
    await ann.answer(call, "Reveal a Theme", theme="Cook", story="Soup!")
    secret = await ann.slash("theme reveal", theme="Assassin", story="The duke.", secret=True)
    await gm.press(await gm.press(secret.alert, "Open"), "Approve")
    await gm.set("Saturday Morning Adventure", "Rolled attributes")
    await ann.slash("char create", rules="sma", name="Unfinished")


async def exported(gm):
    """Its parts."""
    answer = await gm.slash("campaign export")
    assert all(message.private for message in (answer, *answer.followups))
    return [await message.files[0].read() for message in (answer, *answer.followups)]


async def previewed(person, file, *more):
    parts = {f"part{number}": ("more.gz", data) for number, data in enumerate(more, 2)}
    return await person.slash("campaign import", file=("campaign.gz", file), **parts)


async def imported(person, *files, stories="This channel: all"):
    preview = await previewed(person, *files)
    if preview.pickers:
        preview = await person.pick(preview, stories)
    return await person.press(preview, "Confirm")


def lines_of(file):
    return [json.loads(line) for line in gzip.decompress(file).splitlines()]


def file_of(lines):
    return "\n".join(map(json.dumps, lines)).encode()


async def main():
    with TemporaryDirectory() as scratch:
        await backups.prepare(url := backups.sqlite_url(Path(scratch, "untold.db")))
        async with set_table(url) as table:
            await play(table)
            [file] = await exported(table.gm)
    GOLDEN.write_bytes(gzip.decompress(file))


if __name__ == "__main__":
    asyncio.run(main())
