"""Over every command and every button: a valid id or name grants nothing."""

import random
from importlib import import_module
from pathlib import Path

import pytest
from discord import AppCommandOptionType, app_commands

from bot.db.tables import metadata
from bot.ui import router
from tests.flows.attached import attached
from tests.flows.seen import Form
from tests.flows.table import TULKOTH, VEX, picture

SECRETS = ("Ogre", "Bonegrinder", "Unfinished", "Hushhush")
TABLES_OWN = ("Vex", "Tulkoth", "Lost heir", "Old soldier", "Goblin", "Toughest", "The tower")
# What anyone at the table may do, to nobody's cost.
OPEN_TO_ALL = {"init start", "char create"}
TYPED = {"theme": "Spy", "wording": "Spy", "what": "Sly Rogue", "name": "Main campaign"}
TYPED |= {"value": "3", "entries": "Win 0", "change": "-1", "to": "x", "against": "3"}
TYPED |= {"note": "Mine", "why": "Because", "character": "Vex"}


@pytest.fixture
async def routes(table, gm, ann, bob):
    """A table in full swing, and every custom_id that it has been sent."""
    await gm.slash("campaign gm", add=gm)
    await gm.slash("library add", kind="feats", entries="Toughest 1")
    await ann.slash("char create", **VEX)
    await bob.slash("char create", **TULKOTH)
    await gm.level_up(milestone="The tower")
    await bob.slash("char create", **TULKOTH | {"name": "Second"})
    await bob.press(await gm.level_up(), "Spend points")
    ogre = {"name": "Ogre", "attributes": "STR 9", "feats": "Bonegrinder 1"}
    await gm.slash("char create", rules="sma", **ogre, npc=True)
    await gm.press(await ann.slash("theme reveal", theme="Lost heir"), "Approve")
    await gm.answer(await ann.slash("theme reveal", theme="Spy"), "Counter", wording="Old soldier")
    await ann.answer(await ann.sheet(), "Reveal a Theme", theme="Cook")
    await ann.answer(await ann.slash("contest start", what="Sly", against="9"), "Change approach")
    await gm.slash("char create", **VEX | {"name": "Rival", "themes": "Sly Rogue; ?; ?; ?; ?"})
    await bob.slash("char create", **VEX | {"name": "Third", "themes": "Sly Rogue; ?; ?; ?; ?"})
    await bob.slash("contest start", what="Sly Rogue", against="Rival")
    builder = await ann.slash("char create", rules="sma", name="Unfinished")
    await ann.press(builder, "Set by taps")
    await ann.press(builder, "Pick feats")
    await ann.answer(builder, "About", description="Hushhush")
    await bob.slash("char create", name="Undecided")
    await bob.edit("Skills", "Tulkoth", skills=f"{TULKOTH['skills']}, Swimming 1")
    await bob.slash("char history", character="Tulkoth")
    await bob.slash("char retire", character="Second")
    await bob.slash("char delete", character="Tulkoth")
    await bob.slash("hp", change="7", character="Tulkoth")
    await bob.slash("roll", what="20", character="Tulkoth")
    await bob.slash("roll", what="STR", character="Tulkoth", save_as="Heave")
    await bob.pick(await bob.slash("rolls", character="Tulkoth"), "Heave")
    await bob.slash("levelup")
    await bob.slash("char portrait", image=("me.png", picture()), character="Tulkoth")
    await bob.slash("char portrait", character="Tulkoth")
    await gm.slash("checks", character="Rival", count=1)
    await gm.slash("init add", name="Goblin")
    await gm.slash("levelup")
    await gm.set("Themes", "Theme rating", "4")
    await gm.press(await gm.slash("campaign settings"), "Apply to existing characters")
    await gm.slash("campaign create", name="Unbound")
    await gm.slash("campaign delete")
    await gm.press(await gm.slash("library list"), "Add feats")
    await ann.press(await ann.slash("privacy"), "Erase")
    for scene in sorted(Path(__file__).with_name("scenes").glob("*.py")):
        await import_module(f"tests.flows.scenes.{scene.stem}").play(table)
    npc = (await gm.sheet("Ogre")).buttons["History"].partition(":")[2]
    views = {f"{name}:{n}" for name in router.VIEWS for n in ("1", npc, "1:1", f"{npc}:1")}
    return sorted(table.routes | views)


async def stored(table):
    async with table.database.read() as tx:
        return {t.name: set(map(tuple, await tx.rows(t.select()))) for t in metadata.sorted_tables}


@pytest.fixture(params=["a stranger", "another campaign's GM", "another server's GM"])
async def outsider(request, table, gm, routes):
    """Someone, and what they must never read."""
    if request.param == "a stranger":
        return table.join("Stranger"), SECRETS
    if request.param == "another server's GM":
        return table.another_server().gm, SECRETS + TABLES_OWN
    annex = table.guild.create_text_channel("annex")
    await gm.slash("campaign create", name="Annex", channel=annex)
    await gm.at(annex).slash("campaign gm", add=(other := table.join("Other")))
    return other.at(annex), SECRETS + TABLES_OWN


async def untouched(table, before, *, may_add):
    """The first campaign's rows are as they were. Outsiders may have rows of their own."""
    now = await stored(table)
    for name, rows in before.items():
        assert ({min(rows)} if name == "campaigns" else rows) <= now[name], name
        assert may_add or now[name] == rows, name


async def read(answer):
    if isinstance(answer, Form):
        return str(answer.result.modal)
    # What the outsider typed themselves is handed back, and tells them nothing.
    cards = [repr(each).split("You typed")[0] for each in (answer, *answer.followups)]
    return "\n".join([*cards, await attached(answer)])


def submission(custom_id):
    boxes = [
        {"type": 18, "component": {"type": 4, "custom_id": k, "value": v}} for k, v in TYPED.items()
    ]
    return {"custom_id": custom_id, "components": boxes}


async def test_the_table_has_been_sent_every_action(routes):
    assert set(router.ACTIONS) - {route.split(":")[0] for route in routes} == set()


async def test_the_search_finds_an_npcs_feat_on_its_card_and_in_its_files(gm, routes):
    for command in ("char show", "char export", "char print"):
        assert "Bonegrinder" in await read(await gm.slash(command, character="Ogre")), command


async def test_no_button_or_form_gives_an_outsider_anything(table, routes, outsider):
    person, secrets = outsider
    before = await stored(table)
    for route in routes:
        # Anyone at the table may heal, and what is stored about oneself is one's to erase.
        is_healing = route.startswith("adjust:HP:+") and secrets == SECRETS
        if is_healing or route.startswith(("erase", "erasure", "privacy")):
            continue
        own = await person.slash("help")
        for values in ([], ["1"], ["themes"]):
            data = {"custom_id": route, "component_type": 3 if values else 2, "values": values}
            seen = await read(await person.send(own, data))
            assert [secret for secret in secrets if secret in seen] == [], route
        seen = await read(await person.send(own, submission(route), kind=5))
        assert [secret for secret in secrets if secret in seen] == [], route
    await untouched(table, before, may_add=secrets != SECRETS)


async def test_no_command_gives_an_outsider_anything(table, routes, outsider):
    person, secrets = outsider
    before = await stored(table)
    samples = {
        AppCommandOptionType.user: person,
        AppCommandOptionType.attachment: ("a.json", b"{}"),
    }
    for command in table.env.bot.tree.walk_commands():
        if not isinstance(command, app_commands.Command) or command.qualified_name in OPEN_TO_ALL:
            continue
        options = {
            p.name: p.choices[0].value if p.choices else samples.get(p.type, TYPED.get(p.name, "x"))
            for p in command.parameters
            if p.required
        }
        takes_one = any(p.name == "character" for p in command.parameters)
        for name in ("Vex", "Tulkoth", "Ogre") if takes_one else (None,):
            named = options | ({"character": name} if name else {})
            seen = await read(await person.slash(command.qualified_name, **named))
            for option in (p.name for p in command.parameters if p.autocomplete):
                others = {k: v for k, v in named.items() if k != option and isinstance(v, str)}
                seen += str(await person.suggestions(command.qualified_name, option, "", **others))
            assert [s for s in secrets if s in seen and s != name] == [], command.qualified_name
    await untouched(table, before, may_add=secrets != SECRETS)


async def test_a_mangled_custom_id_gets_an_answer_and_never_a_crash(gm, routes, capped):
    """`Answer` fails on a crash. The GM has every right, so nothing stops short of the code."""
    chance = random.Random(5)
    junk = [
        "",
        "-1",
        "0",
        "1",
        "2",
        "2147483647",
        "9" * 30,
        "x",
        "１",
        "1.5",
        "page",
        "sma",
        "🐉",
        "%",
    ]
    names = [*router.ACTIONS, *router.VIEWS, "page", "nothing"]
    own = await gm.slash("help")
    for _ in range(1200):
        parts = chance.choice(routes).split(":")
        at = chance.randrange(len(parts) + 1)
        parts[at : at + chance.randrange(2)] = [chance.choice(junk if at else names)]
        if parts[0] in ("delete_campaign", "erase", "") or chance.random() < 0.2:
            parts = ["page", chance.choice(junk), *parts]
        data = {"custom_id": ":".join(parts), "component_type": 3}
        answer = await gm.send(own, data | {"values": chance.sample(junk, chance.randrange(3))})
        assert isinstance(answer, Form) or answer.text
