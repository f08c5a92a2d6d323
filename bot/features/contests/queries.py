"""Finding a contest's sides."""

from sqlalchemy import bindparam

from bot.db import stores, tables

sides_of = stores.contestants.where(tables.contestants.c.contest_id == bindparam("contest"))
