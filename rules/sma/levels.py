"""What each level allows."""

HIGHEST_LEVEL = 100


def feat_points(level: int) -> int:
    return 6 + 3 * (level - 1)


def ability_slots(level: int) -> int:
    return level + 1
