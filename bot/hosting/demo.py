"""`untold demo`: the real bot on a simulated Discord, with a party to try things on."""

import asyncio
import webbrowser
from pathlib import Path
from random import Random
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
**Welcome to Untold!** You are Rowan. The GM has called for a roll, and Vex is out of luck.
1. Above, press **Roll**, then **Submit**. It will fail.
2. Press **Reveal a Theme** (or **Ideas**), and say who Vex has been all along.
3. At the top, change **Viewing as** to GM, and press **Approve**, then **Roll it**.

New answers appear at the bottom, so scroll down to them. For a command such as `/chronicle`, \
pick it from the list, and press the arrow beside the box if Enter does not send it."""


class _Dice:
    """A failure, and then a success, so that the tour can promise both. Later rolls are fair."""

    def __init__(self) -> None:
        self._d12s = [2, 11]
        self._random = Random()

    def randint(self, low: int, high: int, /) -> int:
        # Ideas are dealt by chance too, and must not use these up.
        is_scripted = self._d12s and (low, high) == (1, 12)
        return self._d12s.pop(0) if is_scripted else self._random.randint(low, high)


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
    await gm.slash(channel, "call", what="Cross the rooftops", against="hard")
    return channel, [rowan, gm, sam]


async def play(*, opens_browser: bool) -> None:
    stop = stop_signal()
    with TemporaryDirectory(prefix="untold-demo-") as folder:
        url = backups.sqlite_url(Path(folder, "demo.db"))
        await backups.prepare(url)
        async with (
            connect(url) as database,
            simcord.run(Untold(database, chance=_Dice(), shard_count=1)) as env,
        ):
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
