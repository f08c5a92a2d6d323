"""Answers that come late or are lost, against a Discord that holds the bot to its deadline."""

import asyncio

import pytest

from tests.flows.table import VEX, WIZARD
from tests.process.actors import Role, Upload
from tests.process.running import until
from tests.process.stored import stored
from tests.process.test_faults import seat_tulkoth


async def test_what_discord_gave_up_on_changes_nothing(host, discord, database_url):
    async with host.on(database_url).bot():
        server = await seat_tulkoth(discord)
        discord.enforces_deadline = True
        discord.hold_gateway_down(5)
        with pytest.raises(TimeoutError, match="expired"):
            await server.bob.slash("hp", change="-5")
        await until(lambda: discord.too_late)
        discord.enforces_deadline = False
        assert "17/22" in await server.bob.slash("hp", change="-5")
    assert (await stored(database_url, server)).lines("HP") == ["HP 22 → 17"]


@pytest.mark.parametrize("hours", [-3, 3])
async def test_a_wrong_clock_locks_nobody_out_and_is_soon_allowed_for(host, discord, hours):
    discord.clock_offset = hours * 60 * 60
    async with host.bot():
        _, _, ann, _ = await discord.new_server()
        first = await ann.slash("char create", **VEX)
        assert first.was_deferred
        assert "Sly Rogue" in first
        assert not first.private
        form = await ann.click(first, "Reveal a Theme")
        assert not (await ann.submit(form, {"theme": WIZARD})).was_deferred


async def test_a_slow_answer_is_deferred_and_keeps_its_privacy(host, discord):
    async with host.bot():
        server = await seat_tulkoth(discord)
        file = await server.bob.slash("char export")
        upload = Upload(*file.files.popitem())
        discord.download_seconds = 2.5
        refused, imported = await asyncio.gather(
            server.gm.slash("char import", file=upload),
            server.gm.slash("char import", file=upload, name="Twin"),
        )
        assert refused.was_deferred
        assert refused.private
        assert "is taken" in refused
        sheet = await imported.follow_up()
        assert "Twin" in sheet
        assert not sheet.private


async def test_confirm_pressed_again_announces_what_its_lost_answer_granted(
    host, discord, database_url
):
    async with host.on(database_url).bot():
        _, gm, _, _ = server = await seat_tulkoth(discord)
        preview = await gm.slash("levelup")
        discord.fail(404)
        with pytest.raises(TimeoutError, match="expired"):
            await gm.click(preview, "Confirm")
        announcement = await (await gm.click(preview, "Confirm")).follow_up()
        assert "Level 1 → Level 2" in announcement
        assert not announcement.private
    assert (await stored(database_url, server)).lines("Milestone") == ["Milestone"]


@pytest.mark.parametrize("resets", [1, 9])
async def test_a_reset_follow_up_never_spoils_the_card(host, discord, resets):
    async with host.bot() as bot:
        _, gm, ann, _ = await discord.new_server()
        await ann.slash("char create", **VEX)
        card = await ann.slash("theme reveal", theme=WIZARD)
        await card.follow_up()
        discord.reset(path="/webhooks/", method="POST", times=resets)
        approved = await gm.click(card, "Approve")
        if resets == 1:
            assert "Approved!" in await approved.follow_up()
        else:
            await until(lambda: "was lost" in bot.log)
        assert await bot.terminate() == 0
        assert discord.messages[card.data["id"]] == approved.data
        assert approved.exchange.replies.empty()


async def test_an_answer_that_arrived_before_its_connection_was_reset_is_not_repeated(
    host, discord
):
    async with host.bot():
        _, _, ann, _ = await discord.new_server()
        await ann.slash("char create", **VEX)
        discord.reset(path="/callback", delivered=True)
        card = await ann.slash("theme reveal", theme=WIZARD)
        assert "Your call: Vex" in await card.follow_up()


async def test_a_role_is_the_gm_where_only_the_app_was_added(host, discord):
    async with host.bot():
        guild = discord.add_app()
        await discord.member(guild, 1, manage_server=True).slash("campaign gm", add=Role(7))
        await (ann := discord.member(guild, 2)).slash("char create", **VEX)
        card = await ann.slash("theme reveal", theme=WIZARD)
        assert "is revealed" in await discord.member(guild, 3, roles=(7,)).click(card, "Approve")
