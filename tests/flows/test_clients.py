"""What Discord's real clients and installs do, and no simulator shows by itself."""

import discord
import pytest

from tests.flows import simulator
from tests.flows.table import TULKOTH, VEX, WIZARD, picture


def form_id(form):
    return form.result.modal["custom_id"]


def picker_id(message):
    return message.pickers[0]["custom_id"]


async def test_a_forms_id_changes_with_its_boxes_and_their_text(ann):
    builder = await ann.slash("char create", rules="sma", name="Kay")
    attributes, skills = [await ann.press(builder, each) for each in ("Attributes", "Skills")]
    assert form_id(attributes) != form_id(skills)
    # The same form again is the same to the phone, which gives back what was half typed.
    assert form_id(await ann.press(builder, "Skills")) == form_id(skills)
    builder = await ann.fill(skills, skills="Brawn 1")
    assert form_id(await ann.press(builder, "Skills")) != form_id(skills)


async def test_a_picker_is_renewed_after_a_roll_and_after_a_refusal(ann, bob, vex):
    rolled = await ann.pick(vex, "Sly Rogue")
    refused = await bob.pick(rolled, "Sly Rogue")
    assert "another player's" in refused.refusal
    assert refused.replaced
    assert refused.text == vex.text
    again = await ann.pick(refused, "Sly Rogue")
    assert "Vex rolls" in again.then
    assert len({picker_id(each) for each in (vex, rolled, refused, again)}) == 4


@pytest.mark.parametrize("ruleset", ["Themes", "Classical", "Saturday Morning Adventure"])
async def test_no_picker_opens_a_form_that_could_be_cancelled(gm, ruleset):
    panel = await gm.press(await gm.slash("campaign settings"), ruleset)
    for option in panel.options:
        assert (await gm.pick(panel, option)).replaced


async def test_whoever_may_be_away_is_told_what_for_in_plain_text(gm, ann, bob, vex, tulkoth):
    card = await ann.slash("theme reveal", theme=WIZARD)
    assert card.alert.handle.content == f"<@{gm.id}> Your call: Vex · Reveal: {WIZARD}"
    approved = (await gm.press(card, "Approve")).alert
    assert approved.handle.content == f"<@{ann.id}> ✨ Approved! Vex · Reveal: {WIZARD}"
    assert "Vex rolls" in await ann.press(approved, "Roll it")
    assert "has been rolled" in await ann.press(approved, "Roll it")
    turn = await gm.press(await gm.slash("init start"), "Next")
    assert turn.alert.handle.content == f"<@{bob.id}> ⚔️ Tulkoth is up."


async def test_cards_name_people_where_a_mention_could_be_a_bare_number(table, gm, ann, bob, vex):
    await gm.slash("campaign gm", add=gm)
    await gm.slash("char give", to=table.join("*Cy*"), character="Vex")
    for card in (await bob.sheet("Vex"), await bob.slash("party"), await bob.slash("char list")):
        assert "*Cy*" in card
        assert "<@" not in card.markdown
    assert "RUN BY\nGM" in await bob.slash("campaign show")


async def test_a_last_mark_does_not_end_a_heading_or_a_strike_through(gm, ann):
    sheet = await ann.slash("char create", **VEX | {"name": "Agent C#"})
    assert sheet.markdown.startswith("## Agent C\\#\u200b\n")
    declined = await gm.press(await ann.slash("theme reveal", theme="Wavy~"), "Decline")
    assert "~~Wavy\\~\u200b~~" in declined.markdown


async def test_the_fullest_sheet_in_chinese_keeps_every_option(ann):
    """`Answer` holds all of a message's strings under 10,000 bytes."""
    names = [chr(0x4E00 + n) * 100 for n in range(30)]
    abilities = ", ".join(f"{name} 1" for name in names)
    typed = {"name": "龍" * 60, "attributes": "STR 1", "abilities": abilities}
    await ann.slash("char create", rules="classical", **typed)
    for n in range(25):
        await ann.slash("roll", what=names[n], save_as=chr(0x5E00 + n) * 60)
    assert len((await ann.sheet()).options) == 25


async def test_a_role_is_the_gm_without_a_bot_user(table, gm, ann, vex):
    role = table.guild.create_role("Storytellers")
    storyteller = table.join("Cy", roles=[role])
    await gm.slash("campaign gm", add=role)
    simulator.forget_servers(table.env)
    card = await ann.slash("theme reveal", theme=WIZARD)
    assert "is revealed" in await storyteller.press(card, "Approve")


async def test_without_a_bot_user_a_thread_plays_unless_its_category_could_matter(table, gm, ann):
    north = table.guild.create_category("North")
    in_thread = ann.at(await simulator.thread(table.env, table.guild, table.channel, ann.id))
    simulator.forget_servers(table.env)
    assert "Sly Rogue" in await in_thread.slash("char create", **VEX)
    await gm.slash("campaign create", name="North", channel=north)
    assert "/oauth2/authorize?client_id=" in (await in_thread.sheet()).refusal
    await gm.slash("campaign bind", campaign="Main")
    assert "Sly Rogue" in await in_thread.sheet()


async def test_deleted_roles_and_channels_leave_and_manage_server_is_the_gm_again(table, gm, bob):
    await bob.slash("char create", **TULKOTH)
    role = table.guild.create_role("Storytellers", permissions=discord.Permissions.none())
    annex = table.guild.create_text_channel("annex")
    await gm.slash("campaign bind", campaign="Main", channel=annex)
    await gm.slash("campaign gm", add=role)
    assert "Only a GM" in (await gm.slash("campaign settings")).refusal

    await simulator.delete_role(table.env, table.guild, role)
    await simulator.delete_channel(table.env, annex)
    shown = await gm.slash("campaign show")
    assert "Everyone with Manage Server" in shown
    assert str(annex.id) not in shown
    assert "Level 2" in await gm.level_up()


async def test_renewing_a_picker_keeps_the_sheets_portrait(ann, bob, vex):
    await ann.slash("char portrait", image=("me.png", picture()))
    refused = await bob.pick(await ann.sheet(), "Sly Rogue")
    assert [file.filename for file in refused.files] == ["portrait.webp"]
