"""Cards of what many characters gain take them a batch at a time, since each is slow to compare."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import replace

from bot.routes.route import LARGEST_NUMBER, CustomId, page_of
from bot.ui.cards import Card

SIZE = 10


def batch[T](everyone: Sequence[T], first: int) -> Sequence[T]:
    return everyone[max(0, first) :][:SIZE]


def paged(card: Card, everyone: Sized, first: int, route: Callable[[int], CustomId]) -> Card:
    """So that Back and More run through every batch, as through one card."""
    last_page = page_of(route(max(0, first - SIZE)), LARGEST_NUMBER)
    return replace(
        card,
        page_route=route(first),
        earlier=last_page if first > 0 else None,
        later=route(first + SIZE) if first + SIZE < len(everyone) else None,
    )
