"""Heavy work and a slow disk, and what they cost everyone else."""

import asyncio
import subprocess
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from benchmarks import bench, filling
from benchmarks.bench import GM, MEBIBYTE, Failed, checked, server, timed, uploaded
from benchmarks.filling import FIGHTERS
from benchmarks.versions import WORKING_TREE

PARTY = 500
REPEATS = 3
LATE = "Confirm, once its preview is forgotten"
SLOW_SYNC = 0.1
WRITING_SERVERS = 19


def _two_servers(version):
    return bench.hosting(version, [server(1), server(2)])


async def _grant_and_undo(host, bot, samples, *, is_late, in_company=False):
    """CPU is counted with nobody else playing, so that it is the milestone's alone."""
    gm = host.discord.member(server(1), GM, manage_server=True)
    neighbour = host.discord.member(server(2), 2)
    card = await timed(gm.slash("levelup"))
    if is_late:
        # The bot keeps only the latest preview's work.
        await timed(host.discord.member(server(2), GM, manage_server=True).slash("levelup"))
    for button in ("Confirm", "Undo"):
        used, stored = bench.cpu_seconds(bot), filling.history_bytes(host)
        if in_company:
            answer, blows = await bench.while_playing(neighbour, gm.click(card, button))
            samples["blows"] += blows
        else:
            answer = await gm.click(card, button)
        checked(answer)
        if button == "Confirm":
            card = checked(await answer.follow_up())
        await bench.idle(bot)
        if not in_company:
            if not (grown := filling.history_bytes(host) - stored):
                raise Failed(f"{button} stored nothing: {answer}")
            row = LATE if is_late and button == "Confirm" else button
            samples[row].append((bench.cpu_seconds(bot) - used, grown / MEBIBYTE))


async def milestone(plan):
    """A milestone for 500 sheets of 290 entries"""
    async with bench.together(map(_two_servers, plan.versions)) as hosts:
        for host in hosts:
            await filling.large_party(host, PARTY)
        samples = [defaultdict(list) for _ in hosts]
        async with bench.together(map(bench.at_rest, hosts)) as bots:
            sides = list(zip(hosts, bots, samples, strict=True))
            for is_late in [False, True] * REPEATS:
                for each in sides:
                    await _grant_and_undo(*each, is_late=is_late)
            for each in sides:
                await _grant_and_undo(*each, is_late=True, in_company=True)
    return [
        {
            button: "{:.2f} CPU-seconds, {:.2f} MiB of history".format(
                *map(median, zip(*own[button], strict=True))
            )
            for button in ("Confirm", LATE, "Undo")
        }
        | {"Another server's `/hp` meanwhile": bench.how_it_went(own["blows"])}
        for own in samples
    ]


async def _on_a_slow_disk(version):
    servers = [server(n + 1) for n in range(WRITING_SERVERS)]
    async with bench.hosting(version, servers) as host:
        await filling.many_servers(host, 10 * WRITING_SERVERS)
        source, library = Path(__file__).with_name("slow_sync.c"), host.folder / "slow_sync.so"
        compiling = ["cc", "-shared", "-fPIC", "-o", library, source]
        await asyncio.to_thread(subprocess.run, compiling, check=True)
        players, answers = [host.discord.member(each, FIGHTERS[0]) for each in servers], []
        async with bench.at_rest(host, LD_PRELOAD=str(library)):
            for left in range(1, REPEATS + 1):
                answers += await asyncio.gather(
                    *(p.slash("hp", change=f"={left}") for p in players)
                )
    if min(answer.seconds for answer in answers) < SLOW_SYNC:
        raise Failed("A change was answered sooner than the disk could have synced it.")
    return {f"`/hp` on {WRITING_SERVERS} servers at once": bench.how_it_went(answers)}


async def disk(plan):
    """A disk that takes 100 ms to sync"""
    return [await _on_a_slow_disk(version) for version in plan.versions]


@asynccontextmanager
async def _beside_play(figures):
    """A large party's GM, and a way to time their work while another server sends `/hp`."""

    async def beside_play(name, work):
        answer, blows = await bench.while_playing(host.discord.member(server(2), 2), work)
        figures[name] = f"{checked(answer).seconds:.2f} s; meanwhile {bench.how_it_went(blows)}"
        await bench.idle(bot)
        return answer

    async with _two_servers(WORKING_TREE) as host:
        await filling.large_party(host, PARTY)
        async with bench.at_rest(host) as bot:
            yield host.discord.member(server(1), GM, manage_server=True, timeout=120), beside_play


async def party(plan):
    """Commands that read 500 sheets of 290 entries, while another server sends `/hp`"""
    async with _beside_play(figures := {}) as (gm, beside_play):
        for command, options in (
            ("init start", {}),
            ("init next", {}),
            ("rest", {"party": True}),
            ("call", {"what": "Climb", "against": "10"}),
            ("library add", {"kind": "feats", "entries": "Tough 2: HP +4"}),
        ):
            await beside_play(f"`/{command}`", gm.slash(command, **options))
    return [figures]


async def files(plan):
    """Files for 500 sheets of 290 entries, while another server sends `/hp`"""
    async with _beside_play(figures := {}) as (gm, beside_play):
        await timed(gm.click(await timed(gm.slash("levelup")), "Confirm"))
        book = await timed(gm.slash("chronicle"))
        uploaded(await beside_play("Print a party's part", gm.slash("char print", party=True)))
        uploaded(await beside_play("Print the book", gm.click(book, "Print")))
        file = uploaded(await beside_play("Export", gm.slash("campaign export")))
        preview = await beside_play("Import", gm.slash("campaign import", file=file))
        checked(await beside_play("Confirm it", gm.click(preview, "Confirm")), "is here")
    return [figures]
