"""Over every command, suggestion and button: a secret reaches nobody who may not know it."""

import re

import discord
import pytest
from discord import AppCommandOptionType, app_commands

from bot.ui import router
from tests.flows.attached import attached
from tests.flows.seen import Form
from tests.flows.table import VEX, WIZARD

SECRET = re.compile("sealedtheme|sealedstory|firstwording|hiddenstory", re.IGNORECASE)
# What even a public card of the player's own must not say.
HINT = re.compile(f'{SECRET.pattern}|Sealed:|Unveil\\b|slot is held|"Secrets"', re.IGNORECASE)
TYPED = {"what": "Sly Rogue", "against": "30", "theme": "Sly Rogue", "change": "-1"}
# These take away what is secret, or put another character first, and so are tried last.
ENDINGS = ("char create", "char import", "char give", "char retire", "campaign ")


@pytest.fixture
async def cellar(table, gm, ann, bob):
    """A channel that Bob cannot read, in which Vex has been busy. She also has a sealed Theme."""
    closed = {
        table.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        ann.actor: discord.PermissionOverwrite(view_channel=True),
    }
    cellar = table.guild.create_text_channel("cellar", overwrites=closed)
    await gm.set("Themes", "Number of Themes", "5")
    await ann.slash("char create", **VEX | {"themes": "Sly Rogue; ?; ?; ?; ?"})
    await bob.slash("char create", **VEX | {"name": "Oda", "themes": "Sly Rogue; ?; ?; ?; ?"})
    asked = await ann.slash("theme reveal", theme="Firstwording", story="Sealedstory", secret=True)
    opened = await gm.press(asked.alert, "Open")
    countered = await gm.answer(opened, "Counter", wording="Sealedtheme")
    await ann.press(await ann.press(countered.alert, "Open"), "Accept")
    await ann.press(await ann.slash("char show", private=True), "Secrets")
    await ann.press(await ann.slash("roll", what="Sly", against="30"), "Reveal a Theme")
    await gm.slash("call", what="Jump", against="30")

    gm, ann = gm.at(cellar), ann.at(cellar)
    call = await gm.slash("call", what="Hiddenstory of a call", against="30")
    await gm.press(await ann.answer(call, "Apply a Theme", to="ropes"), "Approve")
    choice = await ann.press(await ann.answer(call, "Roll"), "Reveal a Theme")
    asked = await ann.answer(choice, "Reveal another", theme=WIZARD, story="Hiddenstory")
    await gm.press(asked, "Approve")
    await gm.answer(await gm.slash("chronicle"), "Add a note", note="Hiddenstory of a note")
    stakes = {"what": "Sly", "against": "30", "stakes": "Hiddenstory of a contest"}
    ended = await ann.press(await ann.slash("contest start", **stakes), "Roll")
    await ann.press(ended, "Accept defeat")
    await ann.press(await ann.slash("contest start", **stakes), "Roll")
    return cellar


async def read(answer, *, only_public=False):
    if isinstance(answer, Form):
        return "" if only_public else str(answer.result.modal)
    shown = [each for each in (answer, *answer.followups) if not (only_public and each.private)]
    cards = [f"{each!r} {each.buttons} {each.pickers}" for each in shown]
    return "\n".join([*cards, await attached(answer, only_public=only_public)])


async def every_command(table, person, name, *, endings=False):
    file = await (await table.bob.slash("char export", character="Oda")).files[0].read()
    samples = {
        AppCommandOptionType.user: table.bob if endings else table.ann,
        AppCommandOptionType.attachment: ("oda.json", file),
    }
    for command in table.env.bot.tree.walk_commands():
        title = command.qualified_name
        if not isinstance(command, app_commands.Command) or title.startswith(ENDINGS) != endings:
            continue
        options = {
            p.name: p.choices[0].value if p.choices else samples.get(p.type, TYPED.get(p.name, "x"))
            for p in command.parameters
            if p.required
        }
        if any(p.name == "character" for p in command.parameters):
            options["character"] = name
        yield title, await person.slash(title, **options)
        if any(p.name == "private" for p in command.parameters):
            yield title, await person.slash(title, **options, private=True)


async def test_another_player_learns_nothing_by_any_road(table, bob, cellar):
    seen = {"menu": await read(await bob.menu("Characters", table.ann))}
    for name in ("Vex", "Oda"):
        async for title, answer in every_command(table, bob, name):
            seen[title] = seen.get(title, "") + await read(answer)
    for command in table.env.bot.tree.walk_commands():
        parameters = getattr(command, "parameters", ())
        about = {"character": "Vex"} if any(p.name == "character" for p in parameters) else {}
        for option in (p.name for p in parameters if p.autocomplete):
            others = {} if option == "character" else about
            for typed in ("", "se", "hi", "Vex's "):
                offered = await bob.suggestions(command.qualified_name, option, typed, **others)
                seen[command.qualified_name, option, typed] = str(offered)
    guessed = {f"{name}:{n}" for name in router.VIEWS for n in ("1", "2", "3", "1:0", "1:1")}
    own = await bob.slash("help")
    for route in sorted(table.routes | guessed):
        if not route.startswith(("erase", "delete")):
            answer = await bob.send(own, {"custom_id": route, "component_type": 2})
            seen[route] = await read(answer)
    for name in ("Vex", "Oda"):
        async for title, answer in every_command(table, bob, name, endings=True):
            seen[title] = seen.get(title, "") + await read(answer)
    assert {"char retire", "char give", "campaign export"} <= set(seen)
    assert "told in another channel" in seen["chronicle"]
    # Only the files say these, so the PDFs and the zip have been read.
    assert "slyrogue" in seen["char print"]
    assert '"name": "Oda"' in seen["download:0"]
    assert [road for road, text in seen.items() if SECRET.search(text)] == []


async def test_the_search_finds_a_secret_in_each_kind_of_file(gm, ann, cellar):
    answers = {
        "PDF": await ann.slash("char print"),
        "zip": await ann.press(await ann.slash("privacy"), "Download"),
        "gzip": await gm.slash("campaign export"),
    }
    assert [kind for kind, each in answers.items() if not SECRET.search(await attached(each))] == []


@pytest.mark.parametrize("who", ["ann", "gm"])
async def test_those_who_know_let_nothing_slip_to_the_table(table, cellar, who):
    person = getattr(table, who)
    assert SECRET.search(await read(await person.slash("pending")))
    posted = {}
    async for title, answer in every_command(table, person, "Vex"):
        posted[title] = posted.get(title, "") + await read(answer, only_public=True)
    # From a public card, so that one that is drawn again is drawn for the table.
    card = await person.slash("party")
    for route in sorted(table.routes):
        # To unveil a secret is to tell it.
        if not route.startswith(("unveil", "erase", "delete", "withdraw")):
            answer = await person.send(card, {"custom_id": route, "component_type": 2})
            posted[route] = await read(answer, only_public=True)
    async for title, answer in every_command(table, person, "Vex", endings=True):
        posted[title] = await read(answer, only_public=True)
    assert "Vex leaves the story" in posted["char retire"]
    posted["channel"] = str([each.components for each in table.channel.history()])
    assert [road for road, text in posted.items() if SECRET.search(text)] == []
    assert not HINT.search(posted["char show"] + posted["roll"] + posted["contest start"])


async def test_a_sealed_slot_looks_like_an_undetermined_one_wherever_a_reveal_is_offered(table):
    async def seen_at(server, *, seals):
        gm, ann = server.gm, server.ann
        await ann.slash("char create", **VEX | {"themes": "Sly Rogue; Cook; ?"})
        if seals:
            asked = await ann.slash("theme reveal", theme="Sealedtheme", secret=True)
            await gm.press(await gm.press(asked.alert, "Open"), "Approve")
        table.dice.will_show(1, 1, 1)
        call = await gm.slash("call", what="Jump", against="30")
        cards = [
            await ann.sheet(),
            await ann.slash("roll", what="Cook", against="30"),
            call,
            await ann.answer(call, "Roll"),
            await ann.press(await ann.slash("contest start", what="Cook", against="30"), "Roll"),
        ]
        assert all("Reveal a Theme" in card.buttons for card in cards)
        return list(map(repr, cards))

    assert await seen_at(table, seals=True) == await seen_at(table.another_server(), seals=False)
