"""Everything that the tests need of simcord's insides, which may change with any release."""

from functools import partial

from simcord import ChannelHandle, actors
from simcord.backend import serializers


def stop_resting(env):
    """The simulator otherwise rests for 50 ms after many an answer."""
    env._settle_internal = partial(env._settle_internal, idle=0.001)


def name_the_bot(env, name):
    env.backend.bot_user.name = name


def strip_the_bots_role(env, guild):
    for role in env.backend.get_guild(guild.id).roles.values():
        if role.managed:
            role.permissions = 0


def stored(env, handle):
    return env.backend.get_message(handle.channel_id, handle.id)


def uploads(env):
    """Every file that has been sent, by name."""
    return {at.rpartition("/")[2]: data for at, data in env.backend.cdn._blobs.items()}


async def interact(env, actor, channel, handle, kind, data):
    """Straight to the gateway, past the checks that a button is still on its message."""
    extra = {"message": dict(serializers.message_payload(env.backend, stored(env, handle)))}
    return await actors._dispatch_actor_interaction(
        actor, kind, channel, data, extra=extra, source_message_id=handle.id
    )


async def thread(env, guild, parent, owner_id):
    made = env.backend.create_thread(parent.id, "scene", owner_id)
    await env.settle()
    return ChannelHandle(env, guild, made)


def forget_servers(env):
    """As where the app was added without its bot user, and so is told nothing of the server."""
    env.bot._connection._guilds.clear()


async def delete_role(env, guild, role):
    env.backend.delete_role(guild.id, role.id)
    await env.settle()


async def delete_channel(env, channel):
    env.backend.delete_channel(channel.id)
    await env.settle()


def as_it_is_now(env, handle):
    return type(handle)(env, stored(env, handle))


def forget_thread(env, guild, thread):
    """As discord.py does once it is archived."""
    env.bot.get_guild(guild.id)._threads.pop(thread.id)
