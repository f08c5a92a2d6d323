"""/campaign: GMs, channels, deleting and restoring."""

from tests.flows import simulator
from tests.flows.table import DAY, TULKOTH, VEX, WIZARD


async def test_manage_server_is_gm_only_until_one_is_named(table, ann, bob, vex):
    admin = table.join("Admin", manages_server=True)
    first = await ann.slash("theme reveal", theme=WIZARD)
    assert "Declined" in await admin.press(first, "Decline")
    assert "Manage Server" in (await bob.slash("campaign gm", add=bob)).refusal
    assert not (await admin.slash("campaign gm", add=bob)).private

    second = await ann.slash("theme reveal", theme=WIZARD)
    assert second.pings == {bob.id}
    for former in (admin, table.gm):
        assert "Only a GM" in (await former.press(second, "Approve")).refusal
    assert "is revealed" in await bob.press(second, "Approve")


async def test_rights_are_checked_at_every_click(gm, ann, bob, vex):
    await gm.slash("campaign gm", add=bob)
    preview, panel = await bob.slash("levelup"), await bob.slash("campaign settings")
    await gm.slash("campaign gm", remove=bob)
    assert "Only a GM" in (await bob.press(preview, "Confirm")).refusal
    assert "Only a GM" in (await bob.pick(panel, "Classical")).refusal


async def test_a_role_can_be_gm_and_is_warned_of_if_it_cannot_be_pinged(table, gm, ann, vex):
    quiet = table.guild.create_role("Quiet")
    assert "cannot be pinged" in await gm.slash("campaign gm", add=quiet)
    loud = table.guild.create_role("Loud", mentionable=True)
    assert "cannot be pinged" not in await gm.slash("campaign gm", add=loud, remove=quiet)
    card = await ann.slash("theme reveal", theme=WIZARD)
    assert card.pings == {loud.id}
    assert "is revealed" in await table.join("Cy", roles=[loud]).press(card, "Approve")


async def test_a_campaign_spans_a_category_its_channels_and_their_threads(table, gm, ann, bob, vex):
    guild = table.guild
    north = guild.create_category("North")
    one, two = (guild.create_text_channel(name, category=north) for name in ("one", "two"))
    three = guild.create_text_channel("three")
    threads = [await simulator.thread(table.env, guild, parent, ann.id) for parent in (one, three)]
    await gm.slash("campaign create", name="North", channel=north)
    await gm.at(three).slash("campaign bind", campaign="nor")
    await gm.at(one).slash("campaign gm", add=bob)
    await ann.at(two).slash("char create", **TULKOTH)
    for channel in (one, two, three, *threads):
        assert "Tulkoth" in await ann.at(channel).sheet()
        assert "Confirm" in (await bob.at(channel).slash("levelup")).buttons
    assert "Vex" in await ann.sheet()
    assert "Only a GM" in (await bob.slash("campaign settings")).refusal


async def test_a_channels_own_campaign_beats_its_categorys(table, gm):
    north = table.guild.create_category("North")
    side = table.guild.create_text_channel("side", category=north)
    await gm.slash("campaign create", name="North", channel=north)
    created = await gm.at(side).slash("campaign create", name="Side")
    assert (await gm.at(side).slash("campaign show")).text.startswith("North")
    await gm.at(side).press(created, "Play it in this channel")
    assert (await gm.at(side).slash("campaign show")).text.startswith("Side")


async def test_players_neither_create_bind_rename_nor_delete(gm, ann):
    await gm.slash("campaign create", name="North")
    assert "Manage Server" in (await ann.slash("campaign create", name="Mine")).refusal
    assert "Manage Server" in (await ann.slash("campaign bind", campaign="North")).refusal
    assert "Only a GM" in (await ann.slash("campaign rename", name="Mine")).refusal
    assert "Only a GM" in (await ann.slash("campaign delete")).refusal


async def test_names_are_unique_and_a_server_holds_twenty_five(gm):
    await gm.slash("campaign rename", name="North")
    assert "has a campaign called" in (await gm.slash("campaign create", name="north")).refusal
    for n in range(24):
        await gm.slash("campaign create", name=f"Table {n}")
    assert "at most 25" in (await gm.slash("campaign create", name="More")).refusal


async def test_deleting_is_confirmed_by_name_announced_and_restorable(table, gm, ann, vex):
    wrong = await gm.fill(await gm.slash("campaign delete"), name="yes")
    assert "type its name" in wrong.refusal
    deleted = await gm.fill(await gm.slash("campaign delete"), name="main campaign")
    assert "deleted the campaign" in deleted.public
    assert "no character" in (await ann.sheet()).refusal
    await table.wait(29 * DAY)
    assert "Only a GM" in (await ann.slash("campaign restore")).refusal
    assert (await gm.slash("campaign restore")).text.startswith("Main campaign\n")
    assert "Vex" in await ann.sheet()


async def test_restoring_never_displaces_a_campaign_that_is_in_use(table, gm, ann, bob, vex):
    await gm.fill(await gm.slash("campaign delete"), name="Main campaign")
    await bob.slash("char create", **VEX | {"name": "Newer"})
    annex = table.guild.create_text_channel("annex")
    restored = await gm.at(annex).slash("campaign restore")
    assert "Main campaign (2)" in restored
    await gm.at(annex).press(restored, "Play it in this channel")
    assert "Newer" in await bob.sheet()
    assert "Vex" in await ann.at(annex).sheet()


async def test_restoring_keeps_a_newer_campaign_that_has_only_been_set_up(gm, ann, vex):
    await gm.fill(await gm.slash("campaign delete"), name="Main campaign")
    await gm.slash("library add", kind="feats", entries="Tough 2")
    await gm.slash("campaign restore")
    assert "Vex" in await ann.sheet()
    assert len(await gm.suggestions("campaign bind", "campaign")) == 2


async def test_a_campaign_is_gone_after_thirty_days(table, gm, vex):
    await gm.fill(await gm.slash("campaign delete"), name="Main campaign")
    await table.wait(31 * DAY)
    assert "30 days" in (await gm.slash("campaign restore")).refusal


async def test_show_gives_the_rules_in_force(gm, ann):
    await gm.set("Classical", "Straight Numbers")
    await gm.set("Themes", "Tier: Great Hero")
    shown = await ann.slash("campaign show")
    assert "Classical · Great Hero" in shown
    assert "Straight Numbers: on" in shown
    assert "Rating limit" not in shown


async def test_a_new_default_campaign_takes_no_other_campaigns_name(gm):
    await gm.slash("campaign rename", name="Old")
    await gm.slash("campaign create", name="Main campaign")
    await gm.fill(await gm.slash("campaign delete"), name="Old")
    await gm.slash("library add", kind="feats", entries="Tough 2")
    assert len(await gm.suggestions("campaign bind", "campaign")) == 2


async def test_a_server_where_nothing_has_happened_has_nothing_to_delete(gm):
    assert "nothing to delete" in (await gm.slash("campaign delete")).refusal
