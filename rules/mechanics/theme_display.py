"""Themes as a sheet shows them."""

from rules.core.text import signed
from rules.core.view import Block, Row
from rules.mechanics.themes import Themed


def theme_block(sheet: Themed) -> Block:
    rows = [
        Row(
            name,
            signed(sheet.rating(name)),
            tuple(f"{'partly ' * (what in theme.partly)}covers {what}" for what in theme.covers),
            is_theme=True,
        )
        for name, theme in sheet.themes.items()
    ]
    ratings = (signed(sheet.slot_rating() + raised) for raised in sheet.undetermined)
    return Block("Themes", rows + [Row("Undetermined", r, mystery=True) for r in ratings])
