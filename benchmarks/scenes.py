"""The tour's evening: every command, in an order that brings up every card."""

from dataclasses import replace
from functools import cache
from io import BytesIO

from PIL import Image

from tests.flows.table import VEX
from tests.process.actors import Channel, Upload

TYPED = {"theme": "Spy", "wording": "Old spy", "why": "Not yet.", "note": "The tower falls."}
TYPED |= {"description": "Tall."}


@cache
def photo():
    Image.effect_noise((4000, 3000), 20).convert("RGB").save(file := BytesIO(), "JPEG")
    return Upload("photo.jpg", file.getvalue())


def uploaded(answer):
    [file] = answer.files.items()
    return Upload(*file)


async def newcomer(tour, player):
    """A rogue with Themes left to reveal, whom the player's commands then mean."""
    name = f"Rogue {len(tour.said['/char create'])}"
    await tour.do(player.slash("char create", **VEX | {"name": name}))
    return name


async def building(tour, gm, ann, bob):
    await tour.explore(ann.slash("char create"), name="Draft")
    await tour.explore(bob.slash("char create", rules="sma", name="Sketch"), name="Sketch")
    name = await newcomer(tour, ann)
    await tour.do(ann.slash("char portrait", image=photo()))
    await tour.explore(ann.slash("char portrait"))
    file = uploaded(await tour.do(ann.slash("char export")))
    await tour.do(gm.slash("char give", to=bob.id, character=name))
    await tour.explore(bob.slash("char retire", character=name))
    await tour.explore(bob.slash("char delete", character=name))
    await tour.do(bob.slash("char restore", character=name))
    await tour.do(ann.slash("char import", file=file, name="Twin"))
    await tour.do(bob.slash("char use", character="Tulkoth"))


async def changing(tour, gm, ann, bob):
    form = await tour.do(bob.click(await tour.do(bob.slash("char edit")), "About"))
    builder = await tour.do(bob.submit(form, {"description": "Changed."}))
    await tour.explore(bob.click(builder, "Finish"))
    await tour.explore(bob.slash("char show"))
    await tour.explore(bob.slash("char history"))
    await tour.explore(bob.slash("char undo"))
    await tour.explore(ann.menu("Characters", bob))
    await tour.explore(ann.slash("char list"))


async def asking(tour, gm, ann, bob):
    for decision in ("Approve", "Decline", "Counter"):
        await newcomer(tour, ann)
        card = await tour.do(ann.slash("theme reveal", theme="Lost heir"))
        await tour.explore(gm.click(card, decision))
    await tour.explore(ann.slash("theme apply", theme="Sly", to="lies"))
    await newcomer(tour, ann)
    secret = await tour.do(ann.slash("theme reveal", theme="Cook", secret=True))
    card = await tour.do(gm.click(await secret.follow_up(), "Open"))
    await tour.explore(gm.click(card, "Approve"))
    await tour.explore(ann.slash("pending"))
    offer = await tour.do(gm.slash("theme offer", theme="Bard", character="Vex"))
    await tour.explore(ann.click(offer, "Reword"))
    await tour.explore(ann.slash("char show"))
    await tour.explore(gm.slash("pending"))
    await tour.explore(gm.slash("chronicle"))
    await tour.do(ann.slash("char use", character="Vex"))


async def advancing(tour, gm, ann, bob):
    await tour.explore(bob.slash("levelup"))
    await tour.explore(gm.slash("levelup"))
    await tour.explore(ann.slash("party"))


async def playing(tour, gm, ann, bob):
    await tour.explore(bob.slash("roll", what="STR + AGI", against="Spare", save_as="Lift"))
    await tour.explore(bob.slash("rolls"))
    await tour.explore(bob.slash("roll", what="20"))
    await tour.explore(bob.slash("hp", change="1"))
    await tour.explore(bob.slash("mp", change="-1"))
    await tour.explore(bob.slash("use", ability="Roar"))
    await tour.explore(gm.slash("rest", party=True))
    await tour.explore(ann.slash("contest start", what="Sly", against="Rival"))
    await tour.explore(gm.slash("checks", character="Vex", count=1))
    await tour.do(gm.slash("init start"))
    await tour.do(gm.slash("init add", name="Goblin", count=3))
    await tour.do(gm.slash("init remove", name="Goblin 1"))
    await tour.explore(gm.slash("init next"))
    await tour.do(gm.slash("init start"))
    await tour.do(gm.slash("init end"))


async def running_it(tour, gm, ann, bob):
    await tour.explore(ann.slash("help"))
    await tour.explore(ann.slash("rules", topic="Themes"))
    await tour.do(gm.slash("library add", kind="abilities", entries="Roar 1"))
    await tour.explore(gm.slash("library remove", kind="feats", name="Feat 0"))
    await tour.explore(gm.slash("library list"), entries='"Feat 0" 1')
    await tour.do(gm.slash("campaign gm", add=gm.id))
    await tour.explore(gm.slash("campaign show"), value="4")
    await tour.explore(gm.slash("campaign settings"), value="4")
    annex = replace(gm, channel_id=gm.guild_id + 1)
    card = await tour.do(annex.slash("campaign create", name="Annex"))
    await tour.do(annex.click(card, custom_id=next(iter(card.buttons.values()))))
    await tour.do(gm.slash("campaign bind", campaign="Annex", channel=Channel(annex.channel_id)))
    await tour.do(annex.slash("campaign rename", name="Old annex"))
    form = await tour.do(annex.slash("campaign delete"))
    await tour.do(annex.submit(form, {"name": "Old annex"}))
    await tour.do(gm.slash("campaign restore", campaign="Old annex"))
    await tour.explore(bob.slash("privacy"))


SCENES = (building, changing, asking, advancing, playing, running_it)
