"""A host's first minutes with `untold`."""

import os
import pty
import socket
import termios

import pytest
from discord import Intents

from bot.hosting.starting import pause_before_login
from tests.flows.table import DAY, VEX
from tests.process.running import started, until
from tests.process.standin import APPLICATION_ID, TOKEN

MISCONFIGURED = 78


def mode(path):
    return path.stat().st_mode & 0o777


async def test_a_missing_token_is_explained_and_nothing_is_created(host, tmp_path):
    output = await host.run(status=MISCONFIGURED, DISCORD_TOKEN=None)
    assert "DISCORD_TOKEN is not set" in output
    assert "Reset Token" in output
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("token", ["not.the.token", "two words"])
async def test_a_wrong_token_is_explained_and_not_repeated(host, token):
    output = await host.run(status=MISCONFIGURED, DISCORD_TOKEN=token, LOG_LEVEL="DEBUG")
    assert "Reset Token" in output
    assert token not in output


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/untold"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", "postgresql://ann:hunter2@127.0.0.1:1/untold?colour=red"),
        ("SHARD_COUNT", "many"),
        ("SHARD_IDS", "0,1"),
        ("LOG_LEVEL", "loud"),
    ],
)
async def test_a_bad_setting_is_named(host, name, value):
    output = await host.run(status=MISCONFIGURED, **{name: value})
    assert name in output
    assert "hunter2" not in output


async def test_an_env_file_in_another_encoding_is_explained(host, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n", encoding="utf-16")
    assert "UTF-8" in await host.run(status=MISCONFIGURED, DISCORD_TOKEN=None)


async def test_a_database_that_does_not_answer_is_explained(host):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://ann:hunter2@127.0.0.1:{deaf.getsockname()[1]}/untold"
        output = await host.run(status=1, DATABASE_URL=url)
    assert "Could not use the database" in output
    assert "hunter2" not in output


async def test_discord_failing_at_login_is_explained(host, discord):
    discord.fail(503, path="/users/@me")
    assert "Could not connect to Discord" in await host.run(status=1)


async def test_an_interactions_endpoint_url_is_explained(host, discord):
    discord.interactions_endpoint_url = "https://example.invalid/interactions"
    output = await host.run(status=MISCONFIGURED)
    assert "Interactions Endpoint URL" in output
    assert f"/applications/{APPLICATION_ID}" in output
    assert not discord.sessions


async def test_with_few_logins_left_it_waits_and_can_still_be_stopped(host, discord, tmp_path):
    discord.logins_left, discord.logins_reset_in = 100, 3600
    async with started(discord, tmp_path) as bot:
        await until(lambda: "waits 3600 seconds" in bot.log)
        assert await bot.terminate() == 0
    assert not discord.sessions

    discord.logins_reset_in = 0.01
    async with host.bot():
        assert discord.logins_left == 99


@pytest.mark.parametrize("shards", [1, 2, 16])
def test_a_day_of_restarting_every_second_leaves_logins_to_spare(shards):
    left, seconds, waits = 1000, DAY, []
    while (wait := pause_before_login(shards, left, 1000, seconds)) + 1 < seconds:
        left, seconds = left - shards, seconds - wait - 1
        waits.append(wait)
    assert left >= 100
    # The first hundreds are not held up, and a bot that has been mended is soon back.
    assert not any(waits[: 500 // shards])
    assert max(waits) < shards * 5 * 60


async def test_at_a_terminal_it_asks_for_the_token_and_saves_it_privately(host, discord, tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_text("DISCORD_TOKEN=\nLOG_LEVEL=DEBUG\n")
    env_file.chmod(0o644)
    keyboard, terminal = pty.openpty()
    async with started(discord, tmp_path, env={"DISCORD_TOKEN": None}, stdin=terminal) as bot:
        # Typing is hidden, and whatever is typed before that is thrown away.
        await until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)
        os.write(keyboard, f" {TOKEN} \n".encode())
        await until(lambda: discord.sessions)
        assert "Reset Token" in bot.log
        assert TOKEN not in bot.log
    os.close(keyboard)
    os.close(terminal)
    assert env_file.read_text() == f"DISCORD_TOKEN={TOKEN}\nLOG_LEVEL=DEBUG\n"
    assert mode(env_file) == 0o600

    async with host.bot(DISCORD_TOKEN=None):
        assert len(discord.sessions) == 2


async def test_it_starts_from_nothing_and_carries_on_after_a_restart(host, discord, tmp_path):
    data = tmp_path / "data"
    async with host.bot(LOG_LEVEL="DEBUG") as bot:
        assert [session.intents for session in discord.sessions] == [Intents(guilds=True).value]
        assert f"/oauth2/authorize?client_id={APPLICATION_ID}" in bot.log
        _, gm, ann, _ = await discord.new_server()
        await ann.slash("char create", **VEX)
        card = await ann.slash("theme reveal", theme="Heir to the throne")

        await until(lambda: list(data.glob("backups/daily-*.db")))
        await until(lambda: not list(data.glob("backups/unfinished-*")))
        made = [data, *data.rglob("*")]
        assert {"untold.db", "untold.db-wal", "backups"} <= {path.name for path in made}
        assert [mode(path) for path in made] == [0o700 if p.is_dir() else 0o600 for p in made]

        assert await bot.terminate() == 0
        assert "Stopped" in bot.log
        for secret in (TOKEN, card.exchange.interaction["token"], "Heir", "Traceback"):
            assert secret not in bot.log

    async with host.bot() as bot:
        assert f"The database is {data / 'untold.db'} (0." in bot.log
        assert "Roll it" in (await gm.click(card, "Approve")).buttons
    assert discord.syncs == 1
