"""Finding a contest's sides."""

from sqlalchemy import bindparam, select

from bot.db import stores, tables
from bot.db.parameters import CHARACTER

sides_of = stores.contestants.where(tables.contestants.c.contest_id == bindparam("contest"))
_entered = select(tables.contestants.c.contest_id).where(
    tables.contestants.c.character_id == CHARACTER
)
latest_of = stores.contests.where(
    tables.contests.c.id.in_(_entered), order=[tables.contests.c.id.desc()]
)
