"""Finding a contest's sides, and the contest that a character is in."""

from sqlalchemy import bindparam, or_, select

from bot.db import stores, tables
from bot.db.parameters import CHARACTER

_contest = tables.contests.c
_side = tables.contestants.c
sides_of = stores.contestants.where(_side.contest_id == bindparam("contest"))
contest_of = stores.contests.where(
    _contest.id.in_(
        select(_side.contest_id).where(_side.character_id == CHARACTER, _side.standing)
    ),
    or_(_contest.status == "open", _contest.status == "challenged"),
    order=[_contest.id.desc()],
)
