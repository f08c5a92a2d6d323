"""The bot never starts from nothing where there was something."""

import shutil
from pathlib import Path

import pytest

from bot.hosting import backups
from tests.flows.table import VEX
from tests.process.running import UNTOLD, Host, until

DATABASE = Path("data/untold.db")
URL = backups.sqlite_url(DATABASE)


@pytest.fixture
async def ann(host, discord):
    """She made Vex, and the bot has stopped."""
    async with host.bot() as bot:
        server = await discord.new_server()
        await server.ann.slash("char create", **VEX)
        await until(lambda: backups.kept(URL))
        assert await bot.terminate() == 0
    discord.guilds.append(server.id)
    return server.ann


@pytest.mark.parametrize(
    "lose", [Path.unlink, lambda file: file.write_bytes(b"")], ids=["deleted", "emptied"]
)
async def test_beside_backups_it_refuses_and_a_restore_is_the_way_on(host, discord, ann, lose):
    await backups.back_up(URL, Path("good.db"))
    lose(DATABASE)
    discord.commands = []
    for command in ((), ("check",)):
        output = await host.run(*command, status=78)
        for words in (DATABASE.absolute(), backups.kept(URL)[0].file, "untold restore", "--new"):
            assert str(words) in output
    await host.run("restore", "good.db")
    async with host.bot():
        assert "Sly Rogue" in await ann.slash("char show")


async def test_from_another_directory_it_refuses_and_creates_nothing(discord, ann, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    output = await Host(discord, elsewhere).run(status=78)
    assert f"{elsewhere / DATABASE} is missing" in output
    assert "has run Untold before" in output
    assert not (elsewhere / "data").exists()


async def test_an_empty_postgresql_database_is_refused_too(host, ann, empty_postgres):
    shutil.rmtree("data")
    assert empty_postgres.database in await host.on(empty_postgres).run(status=78)
    assert await backups.version_of(empty_postgres) is None


async def test_new_starts_again_but_never_replaces_a_database(host, discord, ann, tmp_path):
    assert "never replaces" in await host.run("--new", status=78)
    DATABASE.unlink()
    async with Host(discord, tmp_path, command=[UNTOLD, "--new"]).bot() as bot:
        assert "The new database is" in bot.log
        assert "Sly Rogue" not in await ann.slash("char show")


async def test_a_token_that_another_bot_has_used_needs_no_step(host, discord):
    discord.commands = [
        {"id": "1", "application_id": "1", "type": 1, "name": name, "description": "Theirs"}
        for name in ("roll", "char")
    ]
    async with host.bot():
        assert discord.syncs == 1
