"""Draws docs/images/printed.png from the real bot's PDFs. It needs pdftoppm, from Poppler.

python -m docs.printed          the manual's picture
python -m docs.printed FOLDER   every kind of page, into FOLDER
"""

import asyncio
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageOps

from bot.hosting import backups
from rules.registry import RULESETS
from tests.flows.table import DAY, TULKOTH, VEX, WIZARD, set_table

IN_THE_MANUAL = ("Tulkoth-1", "Vex-1", "book-3")
MARGIN = 24
RUNES = "I trace the runes on the door, and they glow. I have scrubbed these off a floor before."
TOWER = (
    "The tower came down at dawn, with the duke's ledgers still inside. Tulkoth held the bridge "
    "until the last of the villagers was across, and nobody has asked Vex about the smoke."
)


def silhouette(sky, *, horned):
    image = Image.new("RGB", (640, 640), sky)
    pen = ImageDraw.Draw(image)
    pen.ellipse((60, 420, 580, 960), "#222")
    pen.ellipse((205, 150, 435, 440), "#222")
    horns = [[(215, 260), (130, 60), (290, 175)], [(425, 260), (510, 60), (350, 175)]]
    for shape in horns if horned else [[(150, 480), (200, 190), (320, 70), (440, 190), (490, 480)]]:
        pen.polygon(shape, "#222")
    for left in (255, 340):
        pen.ellipse((left, 285, left + 45, 303), sky)
    image.save(file := BytesIO(), "PNG")
    return "portrait.png", file.getvalue()


async def play(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await gm.slash("campaign rename", name="The Fall of Harrow Tower")
    await ann.slash("char create", **VEX, motives="Greed 2, Loyalty to the crew 1")
    await ann.slash("char portrait", image=silhouette("#b9c7e0", horned=False))
    await ann.edit("About", description="Quick with a lock, and quicker with an excuse.")
    builder = await bob.answer(await bob.slash("char create"), "SMA", **without_rules(TULKOTH))
    await bob.press(await bob.pick(await bob.press(builder, "Ladder"), "Champion"), "Finish")
    await bob.edit(
        "About",
        description="A fisherman's son who outgrew the boat.",
        species="Draconian",
        background="Raised on the marshes",
    )
    await bob.edit("Equipment", equipment="Club; Rope; Fishing net")
    await bob.slash("char portrait", image=silhouette("#e8c9a0", horned=True))
    oda = {"attributes": "STR 3, DEX 3, WIL -2", "abilities": "Swordplay 3, Riding 2"}
    await table.join("Cy").slash("char create", rules="classical", name="Ser Oda", **oda)
    await table.wait(7 * DAY)
    await gm.press(await ann.slash("theme reveal", theme=WIZARD, story=RUNES), "Approve")
    await gm.press(await ann.slash("theme apply", theme="Sly Rogue", to="acrobatics"), "Approve")
    await table.wait(7 * DAY)
    await gm.answer(await gm.slash("chronicle"), "Add a note", note=TOWER)
    await gm.level_up(milestone="The tower falls")
    await bob.slash("hp", change="-7")
    await gm.slash("item add", name="Ruby", count=3, character="Tulkoth")


def without_rules(options):
    return {key: text for key, text in options.items() if key != "rules"}


async def printouts(table):
    gm = table.gm
    for name in ("Tulkoth", "Vex", "Ser Oda"):
        yield name, await gm.slash("char print", character=name)
    for rules in RULESETS:
        yield f"blank-{rules}", await gm.slash("char print", blank=rules)
    yield "book", await gm.press(await gm.slash("chronicle"), "Print")


def side_by_side(files):
    pages = [ImageOps.expand(Image.open(file), 1, "#999") for file in files]
    width = sum(page.width + MARGIN for page in pages) + MARGIN
    desk = Image.new("RGB", (width, max(page.height for page in pages) + 2 * MARGIN), "#e3e5e8")
    left = MARGIN
    for page in pages:
        desk.paste(page, (left, (desk.height - page.height) // 2))
        left += page.width + MARGIN
    return desk.quantize(128)


async def main(folder=None):
    with TemporaryDirectory() as scratch:
        target = Path(folder or scratch)
        target.mkdir(parents=True, exist_ok=True)
        await backups.prepare(url := backups.sqlite_url(Path(scratch, "untold.db")))
        async with set_table(url) as table:
            await play(table)
            pdfs = {name: await each.files[0].read() async for name, each in printouts(table)}
        for name, pdf in pdfs.items():
            command = ["pdftoppm", "-png", "-r", "80", "-", target / name]
            await asyncio.to_thread(subprocess.run, command, input=pdf, check=True)
        picture = side_by_side(target / f"{name}.png" for name in IN_THE_MANUAL)
        picture.save(Path(folder or Path(__file__).with_name("images"), "printed.png"))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
