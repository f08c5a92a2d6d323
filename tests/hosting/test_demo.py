"""`untold demo`, as a visitor meets it."""

import re
import signal
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser import CHROMIUM, LAUNCH
from tests.process.running import PATIENCE, UNTOLD, started, until


@asynccontextmanager
async def demo(discord, folder, stop):
    """Gives the address. Afterwards the demo must stop quietly and leave nothing behind."""
    (scratch := folder / "scratch").mkdir()
    env = {"DISCORD_TOKEN": None, "TMPDIR": str(scratch)}
    async with started(discord, folder, [UNTOLD, "demo", "--no-browser"], env=env) as process:
        await until(lambda: "Ctrl+C" in process.log or process.exit_code is not None)
        assert process.exit_code is None, process.log
        greeting = process.log
        assert list(scratch.iterdir())
        yield re.search(r"http://127\.0\.0\.1\S+", greeting)[0]
        process.process.send_signal(stop)
        assert await process.wait() == 0
        assert process.log == greeting
    assert set(folder.rglob("*")) == {scratch, process.log_path}


async def test_it_stops_cleanly_on_sigterm(discord, tmp_path):
    async with demo(discord, tmp_path, signal.SIGTERM):
        assert not discord.sessions


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
async def test_a_called_roll_fails_and_a_reveal_turns_it_round(discord, tmp_path):
    expect.set_options(timeout=PATIENCE * 1000)
    # Ctrl+C comes while the page is still open, as it does for a visitor.
    async with async_playwright() as playwright, demo(discord, tmp_path, signal.SIGINT) as address:
        page = await (await playwright.chromium.launch(**LAUNCH)).new_page()
        await page.goto(address)
        channel = page.get_by_role("log")
        await expect(channel.get_by_text("Welcome to Untold")).to_be_in_viewport()
        roll = channel.get_by_role("button", name="Roll").last
        await expect(roll).to_be_in_viewport()

        await roll.click()
        await page.get_by_role("button", name="Submit").click()
        await expect(channel).to_contain_text("Spectacular failure")
        await channel.get_by_role("button", name="Reveal a Theme").last.click()
        await page.get_by_role("textbox", name="The Theme").fill("Heir to the throne")
        await page.get_by_role("button", name="Submit").click()
        approve = channel.get_by_role("button", name="Approve")
        await expect(approve).to_be_visible()

        await page.get_by_label("Viewing as").select_option(label="GM")
        await expect(page.get_by_label("Preview viewport")).to_have_attribute("aria-busy", "false")
        await approve.click()
        await channel.get_by_role("button", name="Roll it").last.click()
        await expect(channel).to_contain_text(
            re.compile(r"is taken back.*Simple success.*Heir to the throne", re.DOTALL)
        )
