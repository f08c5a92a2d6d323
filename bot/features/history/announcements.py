"""Whether the table has seen a change, so that a repeated press can tell it if it has not."""

from typing import NamedTuple

from bot.core.history import Revised
from bot.core.seat import Seat
from bot.db import stores
from bot.db.records import Character
from bot.features.history.events import AnnouncedEvent
from bot.features.requests import service as requests
from bot.features.requests.kinds import RequestView


class Repeated(NamedTuple):
    """What an earlier press did, which the table has seen."""

    done: Character | Revised | RequestView


def announcing(seat: Seat, revised: Revised) -> Revised:
    """Nothing links to a revision's card, so history keeps only that there is one."""
    entry = revised.entry
    seat.caller.awaiting_message.append(
        lambda tx, _: stores.history.change(tx, entry, event=entry.event.replace(announced=True))
    )
    return revised


def again(seat: Seat, done: Revised | RequestView) -> Revised | RequestView | Repeated:
    """As it was the first time, if that answer never reached the table."""
    if isinstance(done, RequestView):
        if done.request.message_id or done.request.closed_at:
            return Repeated(done)
        return requests.posted_again(seat, done)
    event = done.entry.event
    # A GM's approval is announced on its request's card.
    is_untold = isinstance(event, AnnouncedEvent) and not (
        event.announced or done.entry.approved_by
    )
    return announcing(seat, done) if is_untold else Repeated(done)
