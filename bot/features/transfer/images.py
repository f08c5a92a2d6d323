"""Turning a photo into a portrait."""

from bot.core import workers
from rules.core.refusal import Refusal

MOST_BYTES = 10 * 1024 * 1024


def shrink(data: bytes) -> bytes:
    """Upright, small, and without the camera's notes on where it was taken. Slow: use a thread."""
    try:
        return workers.run(_in_the_worker, data)
    except workers.LimitExceeded as error:
        raise Refusal("That picture is too much work to read. Send a smaller copy.") from error


def _in_the_worker(data: bytes) -> bytes:
    # Imported here, so that the bot's own process never loads Pillow.
    from bot.core.pictures import portrait

    return portrait(data)
