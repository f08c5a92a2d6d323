"""History keeps what happened, who asked, who approved, and the story."""

import discord
import pytest

from bot.db import stores, tables
from bot.hosting import pruning
from tests.flows.table import DAY, VEX, WIZARD

STORY = "I know these runes."


async def history(person, **options):
    return await person.pages(await person.slash("char history", **options))


async def test_a_story_outlives_its_request(table, gm, ann, vex):
    await gm.press(await ann.slash("theme reveal", theme=WIZARD, story=STORY), "Approve")
    await table.wait(91 * DAY)
    assert await pruning.prune(table.database, int(discord.utils.utcnow().timestamp()))
    latest = (await history(ann)).split("Created")[0]
    assert f"Revealed {WIZARD}" in latest
    assert STORY in latest
    assert "Ann · approved by GM" in latest


async def test_an_accepted_counter_and_an_approved_character_name_both_people(gm, ann):
    await gm.press(await gm.slash("campaign settings"), "New characters need approval: no")
    await gm.press(await ann.slash("char create", **VEX), "Approve")
    card = await gm.answer(await ann.slash("theme reveal", theme="Spy"), "Counter", wording="Cook")
    await ann.press(card, "Accept")
    assert (await history(ann)).count("Ann · approved by GM") == 2


async def test_a_farewell_a_new_player_and_a_small_step_are_kept(table, gm, ann, bob, vex):
    preview = await gm.slash("levelup", milestone="Winter")
    await gm.press(await gm.press(preview, "Small step"), "Confirm")
    await ann.slash("char retire", note="She held the bridge.")
    await ann.slash("char restore")
    await gm.slash("char give", to=bob, character="Vex")
    text = await history(bob)
    for fact in ("Milestone (a small step): Winter", "She held the bridge.", "GM · to Bob"):
        assert fact in text
    async with table.database.read() as tx:
        assert (await stores.milestones.where().first(tx)).step.small


async def test_a_new_player_gets_only_the_link_to_a_story_from_a_hidden_channel(
    table, gm, ann, bob, vex
):
    hidden = {bob.actor: discord.PermissionOverwrite(view_channel=False)}
    den = table.guild.create_text_channel("den", overwrites=hidden)
    lobby = table.guild.create_text_channel("lobby")
    for channel, theme in ((den, "Spy"), (lobby, "Cook")):
        card = await ann.at(channel).slash("theme reveal", theme=theme, story=f"{theme}'s story")
        await gm.at(channel).press(card, "Approve")
    await gm.slash("char give", to=bob, character="Vex")
    text = await history(bob)
    assert "Cook's story" in text
    assert "Spy's story" not in text
    assert f"Told in <#{den.id}>" in text


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("It was ||the *duke*|| all along", r"It was ||the \*duke\*|| all along"),
        ("||One\nTwo||", "||One||\n> ||Two||"),
        ("A || B", r"A \|\| B"),
    ],
)
async def test_a_spoiler_stays_hidden_in_a_story_a_description_and_a_note(
    gm, ann, vex, typed, drawn
):
    card = await ann.slash("theme reveal", theme=WIZARD, story=typed)
    await gm.press(card, "Approve")
    await ann.edit("About", description=typed)
    cards = [card, await ann.slash("char history"), await ann.sheet()]
    for each in (*cards, await ann.slash("char retire", note=typed)):
        assert drawn in each.markdown


async def test_a_spoiler_that_is_cut_short_stays_hidden(ann, vex):
    await ann.edit("About", description="Is ||the rightful heir to the throne of Ys||")
    assert "Is ||the rightful heir to…||" in (await ann.slash("char history")).markdown


async def test_one_damaged_character_costs_nobody_else_anything(table, gm, ann, bob, vex, tulkoth):
    await ann.slash("theme reveal", theme=WIZARD)
    async with table.database.write(table.guild.id) as tx:
        await tx.rows(
            tables.characters.update().where(tables.characters.c.id == 1).values(sheet="{")
        )
        await tx.rows(tables.requests.update().values(change="[]"))
    party = await bob.slash("party")
    assert "Tulkoth" in party
    assert "Vex is damaged" in party
    assert "untold check" in (await ann.sheet()).refusal
    assert "Erase" in (await ann.slash("privacy")).buttons
    assert "Level 2" in await gm.level_up()
    assert "deleted Vex" in (await ann.press(await ann.slash("char delete"), "Delete")).then
    assert "damaged" not in await bob.slash("party")
