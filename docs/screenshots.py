"""Draws the manual's pictures from the real bot, on simulated Discord. It needs Chromium.

python -m docs.screenshots              the manual's, into docs/images
python -m docs.screenshots FOLDER 960   every card, into FOLDER, at that width
"""

import asyncio
import sys
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import BrowserType

from bot.hosting import backups
from tests.browser import LAUNCH
from tests.flows import simulator
from tests.flows.fighting import picks, strike
from tests.flows.seen import Form
from tests.flows.table import TULKOTH, VEX, WIZARD, set_table

PHONE = 400
IN_THE_MANUAL = {"call", "reveal", "second-chance", "chronicle", "sheet", "ideas", "fight"}
STORY = "I trace the runes on the door, and they glow. I have scrubbed these off a floor before."


async def characters(table, shoot):
    gm, ann, bob = table.gm, table.ann, table.bob
    await shoot("gms", gm, await gm.slash("campaign gm", add=gm))
    await shoot("rules-picker", bob, picker := await bob.slash("char create"))
    await shoot("first-form", bob, form := await bob.press(picker, "SMA"))
    typed = {key: TULKOTH[key] for key in ("name", "attributes", "skills")}
    builder = await bob.fill(form, **typed | {"attributes": "STR 4, AGI 1"}, species="Draconian")
    await shoot("builder-blocked", bob, builder)
    await shoot("dials", bob, dials := await bob.press(builder, "Set by taps"))
    builder = await bob.answer(
        await bob.press(dials, "Done"), "Attributes", attributes=typed["attributes"]
    )
    await shoot("builder", bob, builder)
    await shoot("ladders", bob, ladders := await bob.press(builder, "Ladder"))
    await bob.press(await bob.pick(ladders, "Champion"), "Finish")
    picture = BytesIO()
    Image.radial_gradient("L").convert("RGB").save(picture, "PNG")
    await shoot(
        "portrait", bob, await bob.slash("char portrait", image=("a.png", picture.getvalue()))
    )
    await bob.press(await bob.slash("char portrait"), "Remove the portrait")
    await shoot("sheet", bob, await bob.sheet())
    await shoot("themes-sheet", ann, await ann.slash("char create", **VEX, motives="Greed 2"))
    classical = {"attributes": "STR 3, DEX 3, WIL -2", "abilities": "Swordplay 3, Riding 2"}
    await shoot(
        "classical",
        gm,
        await gm.slash("char create", rules="classical", name="Ser Oda", **classical),
    )
    await shoot("refusal", ann, await ann.slash("roll", what="Sly Rouge + 2d6"))
    await shoot("list", ann, await ann.slash("char list"))
    await shoot("help", ann, await ann.slash("help"))
    await shoot("rule", ann, await ann.slash("rules", topic="Contests"))


async def discovering(table, shoot):
    gm, ann, bob = table.gm, table.ann, table.bob
    call = await gm.slash("call", what="Open the sealed door", against="hard")
    table.dice.will_show(17, 2, 11)
    await shoot("approach", bob, form := await bob.press(call, "Roll"))
    await bob.fill(
        form, attribute=picks(form, "attribute", "STR +3"), skill=picks(form, "skill", "Brawn +1")
    )
    await shoot("call", ann, failed := await ann.answer(call, "Roll"))
    card = await ann.answer(failed, "Reveal a Theme", theme=WIZARD, story=STORY)
    await shoot("reveal", gm, card)
    await shoot("pending", gm, await gm.slash("pending"))
    await shoot("revealed", ann, revealed := await gm.press(card, "Approve"))
    await shoot("approved-ping", ann, revealed.alert)
    await shoot("second-chance", ann, await ann.press(revealed, "Roll it"))


async def contesting(table, shoot):
    gm, ann = table.gm, table.ann
    table.dice.will_show(7, 6)
    contest = await ann.slash(
        "contest start", what="Sly Rogue", against="9", fit="partly", stakes="The tower's key"
    )
    await shoot("contest", ann, contest := await ann.press(contest, "Roll"))
    conceded = await ann.press(await ann.press(contest, "Concede"), "Vex concedes")
    await shoot("contest-over", ann, conceded.then)
    card = await ann.slash("theme apply", theme="Sly Rogue", to="acrobatics")
    await shoot("countered", ann, card := await gm.answer(card, "Counter", wording="tumbling"))
    await shoot("ruled", ann, await ann.press(card, "Accept"))
    card = await ann.slash("theme reveal", theme="Heir to the throne")
    await shoot("declined", ann, await gm.press(card, "Decline"))
    await shoot("roll", ann, await ann.slash("roll", what="Sly Rogue - Greed", against="7"))
    await shoot("challenge", ann, await ann.slash("contest start", what="Sly", against="Ser Oda"))


async def confiding(table, shoot):
    gm, ann = table.gm, table.ann
    offer = await gm.slash("theme offer", theme="Lost heir", character="Vex", story="That ring!")
    await shoot("offer", ann, offer)
    await ann.press(offer, "Decline")
    asked = await ann.slash("theme reveal", theme="Spy for the duke", secret=True)
    await shoot("secret", gm, card := await gm.press(asked.alert, "Open"))
    approved = await gm.press(card, "Approve")
    await shoot("sealed", ann, sealed := await ann.press(approved.alert, "Open"))
    await ann.press(sealed, "Unveil")


async def imagining(table, shoot):
    bob = table.bob
    builder = await bob.slash("char create", rules="themes", name="Wren")
    await shoot("ideas", bob, await bob.press(builder, "Ideas"))
    await shoot("discarded", bob, await bob.press(builder, "Discard"))


async def growing(table, shoot):
    gm, ann, bob = table.gm, table.ann, table.bob
    await shoot("preview", gm, preview := await gm.slash("levelup", milestone="The tower falls"))
    await shoot("milestone", gm, (await gm.press(preview, "Confirm")).then)
    await shoot("chronicle", ann, await ann.slash("chronicle", character="Vex"))
    await shoot("standing", bob, await bob.slash("levelup"))
    spent = await bob.edit("Skills", skills=f"{TULKOTH['skills']}, Swimming 2")
    await shoot("edited", bob, spent.then)
    await shoot("edit-request", bob, (await bob.edit("Skills", skills="Brawn 1")).then)
    await shoot("history", bob, await bob.slash("char history"))
    await shoot("party", ann, await ann.slash("party"))
    await shoot("campaign", gm, await gm.slash("campaign show"))
    await shoot("settings", gm, panel := await gm.slash("campaign settings"))
    await shoot("ruleset-settings", gm, await gm.press(panel, "Themes"))
    await gm.slash("library add", kind="feats", entries="Tough 2: HP +4; Night Eyes 1")
    await shoot("library", gm, await gm.slash("library list"))
    await shoot("privacy", ann, await ann.slash("privacy"))


async def fighting(table, shoot):
    gm, bob = table.gm, table.bob
    card = (await gm.slash("init add", name="Goblin", count=3, hp=8, guard=12, rank=-1)).then
    await shoot("to-hit", bob, await bob.slash("roll", what="STR + Blunt", against="Goblin 1"))
    await shoot("foe-hit", bob, await bob.slash("hp", change="-7", character="Goblin 1"))
    await shoot("which-way", bob, await bob.slash("hp", change="7"))
    await shoot("hp", bob, await bob.slash("hp", change="-30"))
    await shoot("ability", bob, await bob.slash("use", ability="Heavy Swing"))
    await shoot("condition", bob, await bob.slash("condition add", name="Poisoned -2, 3 rounds"))
    await shoot("fight", bob, card := (await gm.press(card, "Next")).then)
    await shoot("gm-view", gm, await gm.press(card, "GM view"))
    table.dice.will_show(18, 3)
    await shoot("attack", bob, await strike(bob, card, "Unarmed", "Goblin 2"))
    await shoot("loot", bob, await bob.slash("item add", name="Torch", count=3))
    await shoot("gift", bob, await bob.slash("item give", name="Torch", to="Vex"))
    await shoot("retired", bob, await bob.slash("char retire", note="He held the bridge."))


SCENES = (characters, imagining, discovering, contesting, confiding, growing, fighting)


async def main(folder=None, width=PHONE):
    BrowserType.launch = partialmethod(BrowserType.launch, **LAUNCH)
    target = Path(folder or Path(__file__).with_name("images"))
    target.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        await backups.prepare(url := backups.sqlite_url(Path(scratch, "untold.db")))
        async with set_table(url) as table:
            simulator.name_the_bot(table.env, "Untold")
            viewers = [person.actor for person in (table.gm, table.ann, table.bob)]
            async with table.env.preview(
                table.channel, viewers=viewers, width=int(width), height=1400
            ) as preview:

                async def shoot(name, viewer, seen):
                    if folder or name in IN_THE_MANUAL:
                        shown = seen.result if isinstance(seen, Form) else seen.handle
                        await preview.refresh()
                        await preview.screenshot(
                            target / f"{name}.png", viewer=viewer.actor, target=shown
                        )

                for scene in SCENES:
                    await scene(table, shoot)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
