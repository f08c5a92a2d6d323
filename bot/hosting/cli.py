"""`untold`, and its commands for hosts."""

import asyncio
import os
import re
import sqlite3
import sys
from collections.abc import Coroutine
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import aiohttp
import click
import discord
from dotenv import set_key
from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

from bot.db import schema
from bot.db.database import Unavailable
from bot.hosting import backups, process, starting
from bot.hosting.audit import audit
from bot.hosting.config import ENV_FILE, HostSettings
from bot.hosting.progress import at_a_terminal
from bot.hosting.shard_locks import InUse
from rules.core.text import plural

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run


TOKEN_ADVICE = """\
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Put it in the environment or in .env, as DISCORD_TOKEN=...
To try Untold with no token, run: untold demo"""


class Misconfigured(click.ClickException):
    # EX_CONFIG: starting again will not help, and too many logins make Discord reset the token.
    exit_code = 78


def _settings() -> HostSettings:
    try:
        return HostSettings()
    except ValidationError as error:
        first = error.errors()[0]
        name = "".join(f"{part}: ".upper() for part in first["loc"][:1])
        raise Misconfigured(f"{name}{first['msg'].removeprefix('Value error, ')}.") from None
    except (UnicodeDecodeError, OSError) as error:
        raise Misconfigured(f"{ENV_FILE} must be readable, and saved as UTF-8: {error}") from None


def _run[T](work: Coroutine[Any, Any, T]) -> T:
    """Whatever a host can mend is explained, with no traceback."""
    try:
        return run(work)
    except discord.LoginFailure:
        raise Misconfigured(
            f"Discord refused DISCORD_TOKEN. To get a new one:\n{TOKEN_ADVICE}"
        ) from None
    except InUse as error:
        raise click.ClickException(str(error)) from None
    except schema.Unusable as error:
        raise Misconfigured(str(error)) from None
    except (
        aiohttp.ClientError,
        discord.HTTPException,
        discord.ConnectionClosed,
        discord.GatewayNotFound,
    ) as error:
        raise click.ClickException(f"Could not connect to Discord: {error}") from None
    except (DBAPIError, sqlite3.Error, Unavailable, OSError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise click.ClickException(f"Could not use the database or its files: {cause}") from None


def _token(settings: HostSettings) -> str:
    is_new = settings.discord_token is None
    if settings.discord_token:
        typed = settings.discord_token.get_secret_value()
    elif sys.stdin.isatty():
        click.echo(f"Untold needs a bot token from Discord.\n{TOKEN_ADVICE}\n")
        typed = click.prompt(f"Or paste it here, to be saved in {ENV_FILE}", hide_input=True)
    else:
        raise Misconfigured(f"DISCORD_TOKEN is not set. To get one:\n{TOKEN_ADVICE}")
    token = typed.strip().strip("'\"").removeprefix("Bot ")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Misconfigured(f"DISCORD_TOKEN holds characters that no token has.\n{TOKEN_ADVICE}")
    if is_new:
        _save(token)
    return token


def _save(token: str) -> None:
    try:
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never", encoding="utf-8")
        Path(ENV_FILE).chmod(0o600)
    except OSError as error:
        raise Misconfigured(f"Could not save the token in {ENV_FILE}: {error}") from None


@click.group(invoke_without_command=True)
@click.version_option(package_name="untold")
@click.option("--new", is_flag=True, help="Start with no characters, though there were some.")
@click.pass_context
def main(context: click.Context, new: bool) -> None:
    """Untold keeps a table's RPG characters in Discord. With no command, this runs the bot."""
    # Whatever is created from here on is for this user's eyes only.
    os.umask(0o077)
    if context.invoked_subcommand is None:
        settings = _settings()
        _run(process.serve(settings, _token(settings), new=new))
    elif new:
        raise click.UsageError("--new is for running the bot, and takes no command.")


@main.command()
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def demo(no_browser: bool) -> None:
    """Try the bot on a simulated Discord in your browser."""
    if find_spec("simcord") is None:
        raise click.ClickException('The demo needs an extra: pip install ".[demo]"')
    from bot.hosting.demo import play

    # The simulator needs asyncio's own event loop.
    asyncio.run(play(opens_browser=not no_browser))


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to FILE. The bot may be running."""
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name.")
    _run(backups.back_up(_settings().url, file))
    click.echo(f"Backed up to {file}.")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--anyway", is_flag=True, help="Take a backup even if some rows have been damaged.")
def restore(file: Path, anyway: bool) -> None:
    """Replace the database with the backup FILE, after backing it up. Stop the bot first."""
    done = _run(backups.restore(_settings().url, file, anyway=anyway, progress=at_a_terminal))
    replaced = f" What it replaced is in {done.replaced}." if done.replaced else ""
    click.echo(f"Restored {file}.{replaced}")
    if done.erasures:
        click.echo(f"Repeated {plural(done.erasures, 'erasure')} that players have made since.")
    if done.problems:
        click.echo("\n".join([f"It had {plural(len(done.problems), 'problem')}.", *done.problems]))


@main.command()
def check() -> None:
    """Check the settings, the database and every stored character."""
    settings = _settings()
    click.echo(
        "Settings: fine" + ("." if settings.discord_token else ", but with no DISCORD_TOKEN yet.")
    )
    if (version := _run(backups.version_of(settings.url))) != schema.LATEST:
        if version is None and (sign := starting.backups_beside(settings.url)):
            raise Misconfigured(str(starting.missing(settings.url, sign)))
        todo = "backs it up and migrates it" if version else "creates it"
        raise click.ClickException(f"The database is not ready. Running untold {todo}.")
    found = _run(audit(settings.url, at_a_terminal))
    if problems := found.problems:
        raise click.ClickException(
            "\n".join([f"Found {plural(len(problems), 'problem')}.", *problems])
        )
    rows = found.rows
    counts = f"{plural(rows['characters'], 'character')} in {plural(rows['campaigns'], 'campaign')}"
    click.echo(f"Database: sound, with {counts}. Every sheet is readable and legal.")
