"""The tour's evening: every command, in an order that brings up every card."""

from dataclasses import replace
from functools import cache
from io import BytesIO

from PIL import Image

from benchmarks.bench import uploaded
from benchmarks.filling import FIGHTER
from tests.flows.table import VEX
from tests.process.actors import Channel, Upload

TYPED = {"theme": "Spy", "wording": "Old spy", "why": "Not yet.", "note": "The tower falls."}
TYPED |= {"description": "Tall."}


@cache
def photo():
    Image.effect_noise((4000, 3000), 20).convert("RGB").save(file := BytesIO(), "JPEG")
    return Upload("photo.jpg", file.getvalue())


async def newcomer(tour, player):
    """A rogue with Themes left to reveal, whom the player's commands then mean."""
    name = f"Rogue {len(tour.said['/char create'])}"
    await tour.do(player.slash("char create", **VEX | {"name": name}))
    return name


async def building(tour, gm, ann, bob):
    builder = await tour.do(ann.slash("char create", rules="themes", name="Gone"))
    await tour.explore(ann.click(builder, "Discard"))
    await tour.explore(gm.slash("char create"), name="Draft")
    builder = await tour.do(bob.slash("char create", rules="sma", name="Sketch"))
    if "All sections" in builder.buttons:
        builder = await tour.do(bob.click(builder, "All sections"))
    await tour.explore(bob.click(builder, "Pick feats"))
    await tour.explore(bob.click(builder, "Set by taps"))
    name = await newcomer(tour, ann)
    await tour.do(ann.slash("char portrait", image=photo()))
    await tour.explore(ann.slash("char portrait"))
    file = uploaded(await tour.do(ann.slash("char export")))
    await tour.do(gm.slash("char give", to=bob.id, character=name))
    await tour.explore(bob.slash("char retire", character=name))
    await tour.explore(bob.slash("char delete", character=name))
    await tour.do(bob.slash("char restore", character=name))
    sent = await tour.do(ann.slash("char import", file=file, name="Twin"))
    await tour.do(gm.click(await sent.follow_up(), "Approve"))
    await tour.do(bob.slash("char use", character="Tulkoth"))


async def changing(tour, gm, ann, bob):
    form = await tour.do(bob.click(await tour.do(bob.slash("char edit")), "About"))
    builder = await tour.do(bob.submit(form, {"description": "Changed."}))
    await tour.explore(bob.click(builder, "Finish"))
    await tour.explore(bob.slash("char show"))
    await tour.do(bob.slash("char undo"))
    await tour.explore(bob.slash("char history"))
    await tour.explore(ann.menu("Characters", bob))
    await tour.explore(ann.slash("char list"))


async def sealing(tour, gm, ann):
    await newcomer(tour, ann)
    secret = await tour.do(ann.slash("theme reveal", theme="Cook", secret=True))
    alert = await secret.follow_up()
    card = await tour.do(gm.click(alert, "Open"))
    await tour.do(gm.click(card, "Approve"))
    return await tour.do(ann.click(alert, "Open"))


async def asking(tour, gm, ann, bob):
    for decision in ("Approve", "Decline"):
        await newcomer(tour, ann)
        card = await tour.do(ann.slash("theme reveal", theme="Lost heir"))
        await tour.explore(gm.click(card, decision))
    card = await tour.do(ann.slash("theme reveal", theme="Spy"))
    card = await tour.do(gm.submit(await tour.do(gm.click(card, "Counter")), {"wording": "Mole"}))
    await tour.do(ann.click(card, "Accept"))
    await tour.explore(ann.slash("theme apply", theme="Sly", to="lies"))
    await sealing(tour, gm, ann)
    call = await tour.do(gm.slash("call", what="Bake", against="9"))
    await tour.explore(ann.click(call, "Reveal a Theme"))
    sealed = await sealing(tour, gm, ann)
    await tour.do(ann.click(sealed, "Give it up"))
    await tour.do(ann.click(sealed, "Unveil"))
    asked = await tour.do(bob.slash("theme apply", theme="Sly", to="locks", character="Rival"))
    ann.discord.fail(403, path="/channels/")
    await tour.do(replace(gm, channel_id=gm.guild_id + 2).click(asked, "Decline"))
    await tour.explore(bob.slash("pending"))
    offer = await tour.do(gm.slash("theme offer", theme="Bard", character="Vex"))
    await tour.explore(ann.click(offer, "Reword"))
    await tour.explore(ann.slash("char show"))
    await tour.explore(gm.slash("pending"))
    await tour.explore(gm.slash("chronicle"))
    await tour.do(ann.slash("char use", character="Vex"))


async def advancing(tour, gm, ann, bob):
    await tour.explore(bob.slash("levelup"))
    preview = await tour.do(gm.slash("levelup"))
    milestone = await (await tour.do(gm.click(preview, "Confirm"))).follow_up()
    await tour.explore(bob.click(milestone, "Spend points"))
    await tour.do(gm.click(milestone, "Undo"))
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
    await tour.do(bob.slash("item add", name="Torch", count=5))
    await tour.do(bob.slash("item give", name="Torch", to="Vex"))
    await tour.do(bob.slash("item use", name="Torch"))
    await tour.do(bob.slash("item drop", name="Torch"))


async def fighting(tour, gm, ann, bob):
    await tour.do(bob.slash("condition add", name="Poisoned -2"))
    await tour.do(bob.slash("condition remove", name="Poisoned"))
    await tour.do(bob.slash("char create", **FIGHTER | {"name": "Doomed"}))
    await tour.do(ann.slash("char create", **FIGHTER | {"name": "Bully"}))
    # Only a hit waits for the GM.
    for _ in range(50):
        if "Apply" in (struck := await tour.do(ann.slash("attack", target="Doomed"))).buttons:
            await tour.do(gm.click(struck, "Apply"))
            break
    await tour.explore(bob.slash("hp", change="-999"))
    await tour.do(bob.slash("char use", character="Tulkoth"))
    await tour.do(gm.slash("init start"))
    await tour.do(gm.slash("init add", name="Goblin", count=3))
    await tour.do(gm.slash("init remove", name="Goblin 1"))
    await tour.explore(gm.slash("init next"))
    await tour.do(gm.slash("init start"))
    await tour.do(gm.slash("init end"))


async def calling(tour, gm, ann, bob):
    for button in ("Roll", "Apply a Theme", "Ideas", "Reveal a Theme"):
        name = await newcomer(tour, ann)
        call = await tour.do(gm.slash("call", what="Jump", against="30", character=name))
        await tour.explore(ann.click(call, button), theme="Acrobat")
    await newcomer(tour, ann)
    await tour.explore(ann.slash("roll", what="Sly", against="30"))
    await tour.explore(gm.slash("call", what="Run", against="hard"))
    await tour.do(bob.slash("char use", character="Rival"))
    contest = await tour.do(ann.slash("contest start", what="Sly", against="30"))
    await tour.explore(bob.click(contest, "Join"))
    await newcomer(tour, ann)
    contest = await tour.do(ann.slash("contest start", what="Sly", against="30"))
    await tour.explore(ann.click(contest, "Concede"))
    await tour.do(bob.slash("char use", character="Tulkoth"))
    await tour.do(ann.slash("char use", character="Vex"))


async def taking_it_home(tour, gm, ann, bob):
    await tour.do(bob.slash("char print"))
    await tour.explore(gm.slash("char print", party=True))
    file = uploaded(await tour.do(gm.slash("campaign export")))
    await tour.do(gm.click(await tour.do(gm.slash("campaign import", file=file)), "Cancel"))
    await tour.do(gm.click(await tour.do(gm.slash("campaign import", file=file)), "Confirm"))


async def running_it(tour, gm, ann, bob):
    await tour.explore(ann.slash("help"))
    await tour.explore(ann.slash("rules", topic="Themes"))
    await tour.do(gm.slash("library add", kind="abilities", entries="Roar 1"))
    await tour.explore(gm.slash("library remove", kind="feats", name="Feat 0"))
    await tour.explore(gm.slash("library list"), entries='"Feat 0" 1')
    await tour.do(gm.slash("campaign gm", add=gm.id))
    panel = await tour.do(gm.click(await tour.do(gm.slash("campaign settings")), "Themes"))
    form = await tour.do(gm.click(await tour.do(gm.click(panel, "Advanced")), "Theme rating…"))
    await tour.do(gm.submit(form, {"value": "4"}))
    await tour.explore(gm.click(panel, "Apply to existing characters"))
    await tour.explore(gm.click(panel, "Advanced"))
    await tour.explore(gm.slash("campaign show"))
    annex = replace(gm, channel_id=gm.guild_id + 1)
    card = await tour.do(annex.slash("campaign create", name="Annex"))
    await tour.do(annex.click(card, custom_id=next(iter(card.buttons.values()))))
    await tour.do(gm.slash("campaign bind", campaign="Annex", channel=Channel(annex.channel_id)))
    await tour.do(annex.slash("campaign rename", name="Old annex"))
    form = await tour.do(annex.slash("campaign delete"))
    await tour.do(annex.submit(form, {"name": "Old annex"}))
    await tour.do(gm.slash("campaign restore", campaign="Old annex"))
    await tour.explore(bob.slash("privacy"))


SCENES = (
    building,
    changing,
    asking,
    advancing,
    calling,
    playing,
    fighting,
    taking_it_home,
    running_it,
)
