"""What several cards say about a character."""

from collections.abc import Iterator, Sequence

from bot.db.records import Character
from bot.ui import blocks
from bot.ui.markdown import bar, escape, mention, small
from rules.core.conditions import Condition
from rules.core.play_state import EVERY_SPHERE, Health, PlayState, Pool
from rules.core.sheet import Sheet
from rules.core.text import plural
from rules.core.view import left_to_spend
from rules.mechanics.loot import Item
from rules.mechanics.themes import count_undetermined
from rules.mechanics.wounds import Fighter

POOL_ICONS = {"HP": "❤️", "MP": "🔷"}
CONDITION_ICON = "🌀"
HEALTH_ICONS = {Health.BLOODIED: "🩸", Health.UNCONSCIOUS: "💤"}


def byline(character: Character) -> str:
    whose = mention(character.owner_id) or "NPC"
    return small(*blocks.about(character.sheet), whose, "retired" if character.retired else "")


def health(pool: Pool) -> str:
    return f"{HEALTH_ICONS[pool.health]}\N{NO-BREAK SPACE}{pool.health}" if pool.health else ""


def pool_line(pool: Pool) -> str:
    return f"{POOL_ICONS[pool.name]} {bar(pool)} **{pool.current}**/{pool.maximum} {pool.name}"


def check_lines(play_state: PlayState) -> Iterator[str]:
    for sphere, count in play_state.severe_checks.items():
        where = "every roll" if sphere == EVERY_SPHERE else f"{sphere} rolls"
        yield f"💢 {plural(count, 'severe check')} on {where}"


def play_lines(character: Character) -> list[str]:
    sheet = character.sheet
    pools = sheet.pools(character.play_state) if isinstance(sheet, Fighter) else []
    return [
        *map(pool_line, pools),
        # The dead are retired, and are not unconscious.
        *filter(None, map(health, () if character.retired else pools)),
        *check_lines(character.play_state),
        *condition_lines(character.play_state.conditions),
    ]


def condition_lines(conditions: Sequence[Condition], *, in_full: bool = True) -> list[str]:
    """A modifier is among an NPC's numbers."""
    if not conditions:
        return []
    shown = (each if in_full else each.replace(modifier=0) for each in conditions)
    return [f"{CONDITION_ICON} {escape(', '.join(map(str, shown)))}"]


def item_name(item: Item) -> str:
    return escape(item.name) + (f" ×{item.quantity:,}" if item.quantity != 1 else "")


def unspent(sheet: Sheet) -> str:
    return f"🪙 To spend: **{text}**" if (text := left_to_spend(sheet.unspent())) else ""


def to_reveal(sheet: Sheet) -> str:
    count = count_undetermined(sheet)
    return f"❔ {plural(count, 'undetermined Theme')}" if count else ""
