"""Spending points evenly, for Suggest."""

from collections.abc import Callable, Sequence


def spread(
    names: Sequence[str], points: int, limit: int, cost: Callable[[int], int] = int
) -> dict[str, int]:
    """Raise each name in turn while the points last. Names left at 0 are left out."""
    ratings: dict[str, int] = {}
    for rating in range(1, limit + 1):
        price = cost(rating) - cost(rating - 1)
        for name in names:
            if price > points:
                return ratings
            ratings[name] = rating
            points -= price
    return ratings
