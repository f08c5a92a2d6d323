"""How much one machine can serve, and an estimate from that of what a host needs."""

import asyncio
import math

from benchmarks import bench, filling
from benchmarks.bench import checked, server
from benchmarks.everyday import Players
from benchmarks.relay import new_database
from benchmarks.versions import WORKING_TREE
from tests.process.actors import Discord
from tests.process.running import Host
from tests.process.wire import channel_payload, role_payload

SERVERS = [server(n + 1) for n in range(20)]
AT_ONCE, INTERACTIONS = 20, 6000
CONNECTED = 2000
CHANNELS, ROLES, EMOJIS = 30, 20, 20

# The estimate's assumptions: at the busiest hour, one server in twenty is playing, and a table
# sends an interaction every ten seconds. A process is kept to half of a core.
PEAK_A_SERVER = 1 / 20 / 10
HEADROOM = 2
# Discord's limit.
SERVERS_A_SHARD = 2500


class FurnishedDiscord(Discord):
    """Its servers have channels, roles and emojis, which are what discord.py keeps of them."""

    def _guild(self, guild_id):
        guild = super()._guild(guild_id)
        overwrites = [{"id": str(guild_id), "type": 0, "allow": "0", "deny": "1024"}] * 2
        guild["channels"] += [
            channel_payload(guild_id + n) | {"permission_overwrites": overwrites}
            for n in range(1, CHANNELS)
        ]
        guild["roles"] += [role_payload(guild_id + n) for n in range(1, ROLES)]
        guild["emojis"] = [{"id": str(guild_id + n), "name": f"emoji{n}"} for n in range(EMOJIS)]
        return guild


async def _memory(connected):
    with bench.scratch() as folder:
        async with FurnishedDiscord(server(n + 1) for n in range(connected)) as discord:
            host = Host(discord, folder, command=WORKING_TREE.command)
            await filling.many_servers(host, 10 * len(SERVERS))
            async with bench.at_rest(host) as bot:
                await _keep_busy(Players(discord, SERVERS), 500)
                return bench.mebibytes(bot)


async def _keep_busy(players, interactions):
    async def table():
        for _ in range(interactions // AT_ONCE // 4):
            for action in (players.show, players.autocomplete, players.roll, players.hp):
                checked(await action())

    await asyncio.gather(*(table() for _ in range(AT_ONCE)))


async def _throughput(host, processes):
    """Interactions a second, and the bot's CPU-seconds for each."""
    shards = ({"SHARD_COUNT": str(processes), "SHARD_IDS": str(n)} for n in range(processes))
    starts = (bench.at_rest(host, **env if processes > 1 else {}) for env in shards)
    async with bench.together(starts) as bots:
        await asyncio.gather(*(filling.seat_ten(host.discord, each) for each in SERVERS))
        players = Players(host.discord, SERVERS)
        await _keep_busy(players, INTERACTIONS // 5)
        used = sum(map(bench.cpu_seconds, bots))
        seconds = await bench.seconds_of(_keep_busy(players, INTERACTIONS))
        return INTERACTIONS / seconds, (sum(map(bench.cpu_seconds, bots)) - used) / INTERACTIONS


def _estimate(servers, cpu_each, base, each_server):
    peak = servers * PEAK_A_SERVER
    processes = math.ceil(peak * cpu_each * HEADROOM)
    memory = processes * base + servers * each_server
    return (
        f"peak {peak:,.1f}/s; {peak * cpu_each:.0%} of a core; processes: {processes}; "
        f"shards, at least: {math.ceil(servers / SERVERS_A_SHARD)}; {memory:,.0f} MiB"
    )


async def capacity(plan):
    """Capacity"""
    async with bench.hosting(WORKING_TREE, SERVERS) as host:
        rates = {"SQLite": await _throughput(host, 1)}
    for processes, name in ((1, "PostgreSQL, one process"), (2, "PostgreSQL, two processes")):
        async with (
            new_database(plan) as url,
            bench.hosting(WORKING_TREE, SERVERS, shard_count=processes) as host,
        ):
            rates[name] = await _throughput(host.on(url), processes)
    figures = {
        name: f"{rate:,.0f} interactions a second, {cpu * 1000:.2f} ms of the bot's CPU each"
        for name, (rate, cpu) in rates.items()
    }
    base = await _memory(len(SERVERS))
    each_server = (await _memory(len(SERVERS) + CONNECTED) - base) / CONNECTED
    figures["Memory"] = f"{base:.0f} MiB, and {each_server * 1000:.0f} for each 1,000 servers"
    cpu_each = max(cpu for _, cpu in rates.values())
    for servers in (100, 1000, 10_000, 100_000):
        figures[f"Estimate for {servers:,} servers"] = _estimate(
            servers, cpu_each, base, each_server
        )
    return [figures]
