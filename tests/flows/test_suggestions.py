"""Every autocomplete in the tree. Discord asks first with nothing typed, and no option filled."""

import pytest
from discord import AppCommandOptionType, app_commands

from tests.flows.table import TULKOTH, VEX

# What a player or a GM would have filled in by then, where a command has such an option.
FILLED = [{}, {"character": "Vex"}, {"character": "Tulkoth"}, {"character": "Nobody"}]
TYPED = ["", " ", "r", "sly", "-1", "“(*\\", "竜" * 100]


@pytest.fixture
async def furnished(table, gm, ann, bob):
    annex = table.guild.create_text_channel("annex")
    await gm.slash("campaign create", name="Annex", channel=annex)
    await gm.at(annex).fill(await gm.at(annex).slash("campaign delete"), name="Annex")
    await gm.slash("library add", kind="feats", entries="Tough 2")
    await gm.slash("library add", kind="abilities", entries="Roar 1")
    await ann.slash("char create", **VEX | {"name": "Retiree"})
    await ann.slash("char retire")
    await ann.slash("char create", **VEX)
    await ann.slash("char create", rules="sma", name="Draft")
    await bob.slash("char create", **TULKOTH, abilities="Roar 1")
    await gm.slash("char create", rules="sma", name="Ogre", attributes="STR 9", npc=True)
    await gm.press(await ann.slash("theme apply", theme="Sly", to="lies"), "Approve")
    await bob.slash("roll", what="STR", save_as="Heave")
    await gm.slash("init start")
    await gm.slash("init add", name="Goblin")


def autocompletes(table):
    for command in table.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            yield from ((command, option) for option in command.parameters if option.autocomplete)


def fillings(command, option):
    others = {other.name: other for other in command.parameters if other.name != option.name}
    yield from (filled for filled in FILLED if filled.keys() <= others.keys())
    for other in others.values():
        if other.required:
            yield from ({other.name: choice.value} for choice in other.choices)


@pytest.mark.parametrize("who", ["gm", "ann", "bob", "a newcomer"])
async def test_every_autocomplete_answers_whatever_is_typed(table, furnished, caplog, who):
    person = table.join("Cy") if who == "a newcomer" else getattr(table, who)
    offered = {}
    for command, option in autocompletes(table):
        name = command.qualified_name
        texts = TYPED if option.type is AppCommandOptionType.string else ["", "1"]
        for filled in fillings(command, option):
            # Each text once, and the empty one with every filling.
            for typed in texts[:1] if filled else texts:
                found = await person.suggestions(name, option.name, typed, **filled)
                offered.setdefault((name, option.name), set()).update(found)
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []
    assert ("Ogre" in offered["char show", "character"]) == (who == "gm")
    assert any("Ogre" in label for labels in offered.values() for label in labels) == (who == "gm")
    if who == "gm":
        assert offered["library remove", "name"] == {"Tough", "Roar"}
    if who == "ann":
        assert "Sly Rogue" in offered["theme apply", "theme"]
