"""Which sets of attributes are legal, chosen freely or rolled.

A sheet stores only its present attributes. They are legal if some legal starting set reaches
them with the points of every fifth level.
"""

from collections.abc import Mapping, Sequence

from rules.core.dice import Chance, Dice
from rules.core.text import listing, signed
from rules.core.view import Budget
from rules.sma.sma_settings import SmaSettings

ATTRIBUTES = {
    "AGI": ("Agility",),
    "END": ("Endurance",),
    "SIZ": ("Size",),
    "STR": ("Strength",),
    "CHA": ("Charisma",),
    "INT": ("Intelligence",),
    "PER": ("Perception",),
    "WIL": ("Willpower", "WILL"),
}
LOWEST, STARTING_CAP, CAP = -3, 3, 4
STARTING_POINTS = 4
_PRIORITY = ("STR", "END", "AGI", "PER", "WIL", "INT", "SIZ", "CHA")


def roll(chance: Chance) -> tuple[int, ...]:
    return tuple(sorted((Dice(3, 3).roll(chance).total - 6 for _ in ATTRIBUTES), reverse=True))


def level_points(level: int) -> int:
    return level // 5


def cap(level: int) -> int:
    return CAP if level_points(level) else STARTING_CAP


def budget(ratings: Mapping[str, int], rolled: Sequence[int], level: int) -> Budget:
    spent = sum(ratings.values()) - sum(rolled)
    return Budget("Attribute points", spent, STARTING_POINTS + level_points(level))


def is_assigned(ratings: Mapping[str, int], rolled: Sequence[int]) -> bool:
    """Whether each attribute is at least a number of its own from the roll."""
    values = sorted(ratings.get(name, 0) for name in ATTRIBUTES)
    return all(value >= number for value, number in zip(values, sorted(rolled), strict=False))


def problems(ratings: Mapping[str, int], rolled: Sequence[int], settings: SmaSettings) -> list[str]:
    highest = cap(settings.level)
    found = [
        f"{name} is {signed(value)}, outside {signed(LOWEST)} to {signed(highest)}."
        for name, value in ratings.items()
        if not LOWEST <= value <= highest
    ]
    values = sorted((ratings.get(name, 0) for name in ATTRIBUTES), reverse=True)
    points = level_points(settings.level)
    return found + (
        _rolled(ratings, values, rolled, points)
        if rolled
        else _freely_chosen(values, points, settings)
    )


def _rolled(
    ratings: Mapping[str, int], values: list[int], rolled: Sequence[int], points: int
) -> list[str]:
    numbers = sorted(rolled, reverse=True)
    if len(numbers) != len(values) or not LOWEST <= numbers[-1] <= numbers[0] <= STARTING_CAP:
        return ["rolled: a roll is eight numbers from −3 to +3."]
    if not is_assigned(ratings, rolled):
        return [f"You rolled {listing(map(signed, numbers))}. Give each attribute one, and add 4."]
    return _past_three(values, points) if points else []


def _freely_chosen(values: list[int], points: int, settings: SmaSettings) -> list[str]:
    raised = sum(values) - STARTING_POINTS
    if not 0 <= raised <= points:
        goal = f"from 4 to {4 + points}" if points else "exactly 4"
        return [f"Attributes sum to {sum(values)}, and must sum to {goal}."]
    found = _past_three(values, raised) if points else []
    threes = sum(value >= STARTING_CAP for value in values)
    if settings.two_at_three and threes > 2 and values.count(CAP) + threes - 2 > raised:
        found.append(f"At most two attributes may start at +3 here, not {threes}.")
    positives = sum(value for value in values if value > 0) - raised
    if settings.positives_to_eight and positives > 8:
        found.append(f"Positive attributes sum to {positives}, and may start at 8 at most here.")
    return found


def _past_three(values: list[int], points: int) -> list[str]:
    if values.count(CAP) <= points:
        return []
    return ["Each attribute at +4 needs the point from a fifth level."]


def suggest(rolled: Sequence[int]) -> dict[str, int]:
    values = list(rolled or (2, 1, 1, 1, 0, 0, 0, -1))
    for _ in range(STARTING_POINTS if rolled else 0):
        lowest = values.index(min(values))
        values[lowest] = min(values[lowest] + 1, STARTING_CAP)
    return dict(zip(_PRIORITY, values, strict=True))
