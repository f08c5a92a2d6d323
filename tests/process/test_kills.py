"""`kill -9` while several tables are writing. KILLS sets how many times."""

import asyncio
import os
from collections import Counter
from random import Random

from sqlalchemy import func, select

from bot.db import schema
from bot.db.tables import campaigns
from bot.hosting.audit import audit
from tests.flows.table import TULKOTH, VEX, WIZARD
from tests.process.actors import Upload
from tests.process.running import PATIENCE, until
from tests.process.stored import stored

KILLS = int(os.environ.get("KILLS", "3"))
KILLS_AN_IMPORT = 5
TABLES = 6
# A little more than an evening has.
MOST_STEPS = 20
# It cannot miss, and the least that it deals fells anyone, so the dice change nothing.
OGRE = {"rules": "sma", "name": "Ogre", "attributes": "STR 99", "npc": True}


async def evening(server):
    """Yields each answer. Every step changes something, most of them several rows."""
    _, gm, ann, bob = server
    yield await ann.slash("char create", **VEX)
    yield await bob.slash("char create", **TULKOTH)
    yield (card := await ann.slash("theme reveal", theme=WIZARD))
    yield await bob.slash("hp", change="-7")
    yield await gm.click(card, "Approve")
    yield (preview := await gm.slash("levelup"))
    yield await gm.click(preview, "Confirm")
    yield await bob.slash("hp", change="-3")
    yield await gm.slash("rest", party=True)
    yield await gm.slash("char create", **OGRE)
    yield (blow := await gm.slash("attack", target="Tulkoth", character="Ogre"))
    yield await gm.click(blow, "Undo")
    yield await bob.slash("item add", name="Torch", count=3)
    yield await bob.slash("item give", name="Torch", to="Vex", count=2)
    yield (call := await gm.slash("call", what="Jump", against="hard"))
    yield await ann.submit(await ann.click(call, "Roll"), {})
    yield await gm.slash("char give", to=bob, character="Vex")


async def moving_a_campaign(discord):
    """A script. Its file is made now, since a restart would prune the old lines of an old one."""
    home = await discord.new_server()
    async for _ in evening(home):
        pass
    [file] = (await home.gm.slash("campaign export")).files.items()

    async def moving_in(server):
        yield (preview := await server.gm.slash("campaign import", file=Upload(*file)))
        yield await server.gm.click(preview, "Confirm")

    return moving_in


async def rehearse(discord, url, script):
    """What a server holds before the script, and after each of its steps."""
    server = await discord.new_server()
    stages = [(await stored(url, server)).outline()]
    async for answer in script(server):
        assert not answer.text.startswith("⚠️")
        stage = (await stored(url, server)).outline()
        assert stage not in stages
        stages.append(stage)
    return stages


async def play(discord, script, answered: Counter):
    while True:
        server = await discord.new_server()
        answered[script, server] = 0
        async for answer in script(server):
            if answer.is_unavailable:
                break
            answered[script, server] += 1


async def imports_loading(url) -> int:
    async with schema.transaction(url) as connection:
        return await connection.scalar(select(func.count()).where(campaigns.c.staging == "loading"))


async def an_import_is_saving(url, answered: Counter):
    """Most of its time goes on reading the file, when there is nothing to lose."""
    earlier = await imports_loading(url)
    async with asyncio.timeout(PATIENCE):
        while await imports_loading(url) == earlier:
            if any(steps for (script, _), steps in answered.items() if script is not evening):
                return


async def kill_during_play(discord, bot, url, chance, moving_in) -> Counter:
    answered = Counter()
    scripts = [evening] * TABLES + ([moving_in] if moving_in else [])
    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(play(discord, script, answered)) for script in scripts]
        if moving_in:
            await an_import_is_saving(url, answered)
        else:
            answers = chance.randrange(1, TABLES * MOST_STEPS)
            await until(lambda: answered.total() >= answers)
        await asyncio.sleep(chance.random() / 100)
        await bot.kill()
        # An answer that left the bot before it died still counts as given.
        await asyncio.sleep(0.05)
        for table in tables:
            table.cancel()
    discord.forget()
    return answered


async def test_a_kill_loses_nothing_that_was_answered_and_leaves_nothing_half_done(
    host, discord, database_url
):
    url, host, chance = database_url, host.on(database_url), Random(1)
    stages, answered, reached, tally = {}, Counter(), {}, Counter()
    for kills in range(KILLS + 1):
        # The bot opens the database first, so that it is the one to recover it.
        async with host.bot() as bot:
            if not stages:
                moving_in = await moving_a_campaign(discord)
                stages = {each: await rehearse(discord, url, each) for each in (evening, moving_in)}
            for (script, server), steps in answered.items():
                reached[server] = (await stored(url, server)).outline()
                # The step in flight may be saved without its answer, but only whole.
                assert reached[server] in stages[script][steps : steps + 2]
                is_ahead = reached[server] != stages[script][steps]
                tally.update(answered=steps, saved_unanswered=is_ahead)
            assert not (await audit(url)).problems
            if kills < KILLS:
                during_import = kills % KILLS_AN_IMPORT == 1
                tally.update(during_an_import=during_import)
                answered = await kill_during_play(
                    discord, bot, url, chance, moving_in if during_import else None
                )
            assert "Traceback" not in bot.log

    for server, outline in reached.items():
        assert (await stored(url, server)).outline() == outline
    assert "sound" in await host.run("check")
    tally.update(imports_cut_short=await imports_loading(url))
    print(f"\n{KILLS} kills, {len(reached)} servers: {dict(tally)}")  # noqa: T201
