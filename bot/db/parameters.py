"""The placeholders that most queries share. Each is filled in by its name in lower case."""

from sqlalchemy import bindparam

from bot.db import tables

GUILD = bindparam("guild", type_=tables.campaigns.c.guild_id.type)
USER = bindparam("user", type_=tables.drafts.c.user_id.type)
CAMPAIGN = bindparam("campaign", type_=tables.campaigns.c.id.type)
CHARACTER = bindparam("character", type_=tables.characters.c.id.type)
