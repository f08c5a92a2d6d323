"""What goes on paper, as the data that the templates read. It knows blocks, and no game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from bot.db.records import Campaign, Character
from bot.features.chronicle.service import Passage
from bot.ui.blocks import about, full_title
from rules import registry
from rules.core.play_state import EVERY_SPHERE, PlayState
from rules.core.sheet import Sheet
from rules.core.values import Json
from rules.core.view import Block, Budget, Row, left_to_spend
from rules.mechanics import loot
from rules.mechanics.contests import Contestant
from rules.mechanics.wounds import Fighter


def date(at: int) -> str:
    day = datetime.fromtimestamp(at, UTC)
    return f"{day.day} {day:%B %Y}"


def portrait_name(character: Character) -> str:
    return f"portrait-{character.id}.jpg"


def _row(row: Row, revealed: Sequence[str]) -> Json:
    return {
        "label": "" if row.mystery else row.label,
        "value": row.value,
        "notes": row.notes,
        "hint": row.label.lower() if row.mystery else "",
        "starred": row.is_theme and row.label in revealed,
    }


def _block(block: Block, revealed: Sequence[str]) -> Json:
    rows = [row for row in block.rows if not row.in_a_bar]
    return {
        "title": block.title,
        "columns": block.columns,
        "rows": [_row(row, revealed) for row in rows],
        # Where there are slots to fill, a further line would pass for one more.
        "can_grow": not any(row.mystery for row in rows),
    }


def _pools(sheet: Sheet, play_state: PlayState) -> list[Json]:
    pools = sheet.pools(play_state) if isinstance(sheet, Fighter) else []
    return [{"name": p.name, "maximum": p.maximum, "current": p.current} for p in pools]


def _checks(sheet: Sheet, play_state: PlayState) -> list[Json]:
    if not isinstance(sheet, Contestant):
        return []
    spheres = dict.fromkeys((*(sheet.own_spheres() or [EVERY_SPHERE]), *play_state.severe_checks))
    return [
        {
            "sphere": "Every roll" if sphere == EVERY_SPHERE else sphere,
            "severe": play_state.severe_checks.get(sphere, 0),
        }
        for sphere in spheres
    ]


def _budgets(heading: str, budgets: Iterable[Budget]) -> str:
    left = left_to_spend(budgets)
    return f"{heading}: {left}" if left else ""


def _byline(character: Character, campaign: Campaign) -> list[str]:
    player = campaign.member_names.get(character.owner_id or 0)
    whose = "NPC" if character.owner_id is None else player and f"played by {player}"
    retired = "retired" if character.retired else ""
    return list(filter(None, (*about(character.sheet), whose, retired)))


def _what_entries_do(sheet: Sheet, play_state: PlayState) -> dict[str, tuple[str, ...]]:
    """By name. Paper has no Details button, so this stands under each entry."""
    if not isinstance(sheet, Fighter):
        return {}
    attacks = {each.name: each.effect.summary(sheet.aims[0]) for each in sheet.attacks(play_state)}
    words = {each.name: each.effect.description for each in sheet.actions()}
    return {
        name: tuple(filter(None, (words.get(name), attacks.get(name)))) for name in words | attacks
    }


def _blocks(character: Character) -> list[Block]:
    play_state = character.play_state
    sheet, items = loot.apart(character.sheet, play_state)
    does = _what_entries_do(character.sheet, play_state)
    carried = [
        Row(each.name, f"×{each.quantity:,}", tuple(filter(None, [each.description])))
        for each in items
    ]
    blocks = registry.display(sheet).blocks()
    from_play = [
        Block("Loot", carried),
        Block("Conditions", [Row(str(each)) for each in play_state.conditions]),
    ]
    blocks += [block for block in from_play if block.rows]
    listed = {row.label for block in blocks for row in block.rows}
    if unlisted := [Row(name) for name, notes in does.items() if notes and name not in listed]:
        blocks.append(Block("In a fight", unlisted))

    def noted(row: Row) -> Row:
        return row._replace(notes=tuple(dict.fromkeys((*row.notes, *does.get(row.label, ())))))

    return [block._replace(rows=list(map(noted, block.rows))) for block in blocks]


def sheet(character: Character, campaign: Campaign, sealed: Sequence[str] = ()) -> Json:
    description, *prose = registry.display(character.sheet).prose_rows()
    prose.append(Row("Farewell", character.note))
    return {
        "name": character.name,
        "byline": _byline(character, campaign),
        "game": full_title(character.ruleset),
        "description": description.value,
        "portrait": portrait_name(character) if character.has_portrait else None,
        "pools": _pools(character.sheet, character.play_state),
        "checks": _checks(character.sheet, character.play_state),
        "blocks": [_block(each, character.revealed) for each in _blocks(character)],
        "sealed": sealed,
        "to_spend": _budgets("To spend", character.sheet.unspent()),
        "prose": [{"label": row.label, "text": row.value} for row in prose if row.value],
    }


def _emptied(block: Block, usual_rows: int) -> Block:
    """A grid keeps its labels, and a slot its rating, since nobody chooses that."""
    rows = [row._replace(label="") if row.mystery else row._replace(value="") for row in block.rows]
    return block._replace(rows=rows or [Row("")] * max(2, usual_rows))


def blank_sheet(new: Sheet) -> Json:
    display = registry.display(new)
    # A suggested character shows which lists need the most lines.
    suggested = registry.display(registry.builder(new).suggest()).blocks()
    usual = Counter({block.title: len(block.rows) for block in suggested})
    return {
        "name": "",
        "byline": [],
        "game": full_title(registry.ruleset_of(new)),
        "description": "",
        "portrait": None,
        "pools": [
            pool | {"maximum": None, "current": None} for pool in _pools(new, PlayState.blank())
        ],
        "checks": _checks(new, PlayState.blank()),
        "blocks": [_block(_emptied(each, usual[each.title]), ()) for each in display.blocks()],
        "sealed": [],
        "to_spend": _budgets(f"To spend at {display.rank()}, before modifiers", new.unspent()),
        "prose": [{"label": row.label, "text": ""} for row in display.prose_rows()],
    }


def cast_member(character: Character, campaign: Campaign) -> Json:
    blocks = registry.display(character.sheet).blocks()
    themes = [row.label for block in blocks for row in block.rows if row.is_theme]
    return {
        "name": character.name,
        "byline": _byline(character, campaign),
        "portrait": portrait_name(character) if character.has_portrait else None,
        "themes": themes,
        "description": character.sheet.description,
    }


def passage(told: Passage) -> Json:
    return {"date": date(told.moment.at), "sentence": told.sentence, "story": told.story}
