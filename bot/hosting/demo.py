"""`untold demo`: the real bot on a simulated Discord, with a party to try things on."""

import asyncio
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import click
import discord
import simcord

from bot.client import Untold
from bot.db.database import connect
from bot.hosting import backups
from bot.hosting.process import stop_signal

WELCOME = """\
**Welcome to Untold!** You are Rowan, and two of Vex's Themes are still untold.
1. Type `/theme reveal` below, and say who Vex has been all along.
2. At the top, change **Viewing as** to GM, and press **Approve**.
3. As the GM, try `/levelup`. As Sam, try `/roll`, `/hp` or `/char create`."""


async def _set_the_table(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Untold"
    guild = env.create_guild("Untold demo")
    channel = guild.create_text_channel("the-table", topic="Type / for the commands, or try /help")
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[admins])
    rowan, sam = (guild.add_member(env.create_user(name)) for name in ("Rowan", "Sam"))
    await gm.slash(channel, "campaign gm", add=gm)
    await sam.slash(
        channel,
        "char create",
        rules="sma",
        name="Tulkoth",
        attributes="AGI 1, END 1, SIZ 2, STR 3, CHA -1, INT -1, PER 1, WIL -2",
        skills="Blunt Weapons 2, Unarmed 1, Brawn 1, Profession (fisher) 1, Culture (tribal) 1",
        abilities="Fire Breath 4",
    )
    await rowan.slash(channel, "char create", rules="themes", name="Vex", themes="Sly Rogue; ?; ?")
    return channel, [rowan, gm, sam]


async def play(*, opens_browser: bool) -> None:
    stop = stop_signal()
    with TemporaryDirectory(prefix="untold-demo-") as folder:
        url = backups.sqlite_url(Path(folder, "demo.db"))
        await backups.prepare(url)
        async with connect(url) as database, simcord.run(Untold(database, shard_count=1)) as env:
            channel, viewers = await _set_the_table(env)
            # From the bot, because the page opens at the bot's last message.
            await env.bot.get_partial_messageable(channel.id).send(WELCOME)
            async with env.preview(channel, viewers=viewers, layout="channel") as preview:
                click.echo(
                    f"The demo is at {preview.url}\nNothing in it is kept. Stop it with Ctrl+C."
                )
                if opens_browser:
                    # Some browsers do not return until they are closed.
                    Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
                endings = [
                    asyncio.create_task(each) for each in (stop.wait(), preview.wait_closed())
                ]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
