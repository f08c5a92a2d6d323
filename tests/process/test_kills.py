"""`kill -9` while several tables are writing. KILLS sets how many times."""

import asyncio
import os
from collections import Counter
from random import Random

from bot.hosting.audit import audit
from tests.flows.table import TULKOTH, VEX, WIZARD
from tests.process.running import until
from tests.process.stored import stored

KILLS = int(os.environ.get("KILLS", "3"))
TABLES = 6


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


async def rehearse(discord, url):
    """What a server holds before the evening, and after each of its steps."""
    server = await discord.new_server()
    stages = [(await stored(url, server)).outline()]
    async for _ in evening(server):
        stage = (await stored(url, server)).outline()
        assert stage not in stages
        stages.append(stage)
    return stages


async def play(discord, answered: Counter):
    while True:
        server = await discord.new_server()
        answered[server] = 0
        async for answer in evening(server):
            if answer.is_unavailable:
                break
            answered[server] += 1


async def kill_during_play(discord, bot, answers: int, delay: float) -> Counter:
    answered = Counter()
    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(play(discord, answered)) for _ in range(TABLES)]
        await until(lambda: answered.total() >= answers)
        await asyncio.sleep(delay)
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
    host, chance = host.on(database_url), Random(1)
    stages, answered, reached, tally = None, Counter(), {}, Counter()
    for kills in range(KILLS + 1):
        # The bot opens the database first, so that it is the one to recover it.
        async with host.bot() as bot:
            stages = stages or await rehearse(discord, database_url)
            for server, steps in answered.items():
                reached[server] = (await stored(database_url, server)).outline()
                # The step in flight may be saved without its answer, but only whole.
                assert reached[server] in stages[steps : steps + 2]
                tally.update(answered=steps, saved_unanswered=reached[server] != stages[steps])
            assert not (await audit(database_url)).problems
            if kills < KILLS:
                answers = chance.randrange(1, TABLES * len(stages))
                answered = await kill_during_play(discord, bot, answers, chance.random() / 100)
            assert "Traceback" not in bot.log

    for server, outline in reached.items():
        assert (await stored(database_url, server)).outline() == outline
    assert "sound" in await host.run("check")
    print(f"\n{KILLS} kills, {len(reached)} servers: {dict(tally)}")  # noqa: T201
