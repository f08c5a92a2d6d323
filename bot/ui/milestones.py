"""A milestone: the GM's preview, the table's announcement, and a player's own view."""

from collections.abc import Iterator

from bot.db.records import Milestone
from bot.services import drafts, milestones
from bot.services.milestones import Granted, Preview, Standing
from bot.ui import blocks, builder
from bot.ui.cards import (
    GOLD,
    GREEN,
    MOST_OPTIONS,
    NOBODY,
    PRIMARY,
    SUCCESS,
    Button,
    Card,
    Option,
    Picker,
    Pings,
    Reply,
    replace,
    route,
    show,
    whisper,
)
from bot.ui.markdown import brief, escape, small
from bot.ui.router import Click, action, view
from rules.core.settings import Step
from rules.core.text import plural


def _title(milestone: Milestone) -> str:
    return escape(milestone.title) or "A milestone"


def _preview_lines(seen: Preview) -> Iterator[str]:
    for character, after in seen.gains():
        yield from blocks.gain_lines(character.sheet, after)
        yield from (f"-# ⚠️ {brief(note, 400)}" for note in character.sheet.advance_notes(seen.step))


def preview_card(seen: Preview) -> Card:
    milestone, step = seen.milestone, seen.step
    buttons = [
        Button("Confirm", route("confirm", milestone.id, step.small, seen.roll_call), SUCCESS)
    ]
    if step.levels and any(character.sheet.has_small_steps for character in seen.characters):
        other = "Full step" if step.small else "Small step"
        buttons.append(Button(other, route("preview", milestone.id, not step.small)))
    count = plural(len(seen.characters), "character")
    size = "a small step" if step.small else ""
    return Card(
        f"## {_title(milestone)}\n{small('Preview', count, size)}",
        _preview_lines(seen),
        foot=small("Nothing changes until you confirm."),
        rows=[buttons],
        colour=GOLD,
        again=route("preview", milestone.id, step.small),
    )


def _granted_lines(granted: Granted) -> Iterator[str]:
    for entry in granted.entries:
        if entry.before and entry.after:
            yield from blocks.gain_lines(entry.before, entry.after)


def granted_card(granted: Granted, pings: Pings = NOBODY) -> Card:
    milestone = granted.milestone
    if milestone.status != "granted":
        news = "The GM took this milestone back. Anyone who joined since keeps their rank."
        return Card(f"### ~~{_title(milestone)}~~\n{small(news)}")
    return Card(
        f"# ⭐ {_title(milestone)}",
        _granted_lines(granted),
        foot=str(pings),
        rows=[
            [
                Button("Spend points", route("spend", milestone.id), PRIMARY, "🪙"),
                Button("Undo", route("undo_milestone", milestone.id), emoji="↩️"),
            ]
        ],
        colour=GOLD,
        pings=pings,
        again=route("milestone", milestone.id),
    )


def standing_card(standing: Standing) -> Card:
    character, step = standing
    sheet = character.sheet
    lines = [blocks.unspent(sheet) or "Nothing is left to spend.", blocks.to_reveal(sheet)]
    buttons = [
        Button("Spend points", route("edit", character.id), PRIMARY, "🪙")
        if sheet.unspent()
        else None,
        Button(
            "Ask the GM", route("ask_level", character.id, step.levels, step.points, step.slots)
        ),
    ]
    return Card(
        f"## {escape(character.name)}\n{small(*blocks.about(sheet))}",
        lines,
        foot=small("The GM grants the next milestone."),
        rows=[buttons],
        colour=sheet.colour,
    )


@view
async def preview(click: Click, milestone_id: int, is_small: bool) -> Card:
    return preview_card(await milestones.preview(click.caller, milestone_id, is_small))


@view
async def milestone(click: Click, milestone_id: int) -> Card:
    return granted_card(await milestones.show(click.caller, milestone_id))


@action(redraw="preview")
async def confirm(click: Click, milestone_id: int, is_small: bool, roll_call: int) -> Reply:
    granted = await milestones.confirm(click.caller, milestone_id, is_small, roll_call)
    if any(entry.after and entry.after.npc for entry in granted.entries):
        return show(granted_card(granted))
    return show(Card("✅ Granted.", colour=GREEN), then=granted_card(granted))


@action(redraw="milestone")
async def spend(click: Click, milestone_id: int) -> Reply:
    mine = await milestones.spenders(click.caller, milestone_id)
    if len(mine) == 1:
        return whisper(builder.card(await drafts.edit(click.caller, mine[0].id)))
    options = [Option(character.name, character.id) for character in mine]
    pickers = [
        Picker(
            "Pick a character…", route("spend_for", start), options[start : start + MOST_OPTIONS]
        )
        for start in range(0, len(options), MOST_OPTIONS)
    ]
    return whisper(Card("Whose points?", rows=pickers, colour=GOLD))


@action()
async def spend_for(click: Click, _start: int) -> Reply:
    return whisper(builder.card(await drafts.edit(click.caller, click.number)))


@action(redraw="milestone")
async def undo_milestone(click: Click, milestone_id: int) -> Reply:
    return replace(granted_card(await milestones.undo(click.caller, milestone_id)))


@action()
async def ask_level(click: Click, character_id: int, levels: int, points: int, slots: int) -> Reply:
    step = Step(max(0, levels), max(0, points), max(0, slots))
    asked = await milestones.ask(click.caller, character_id, step)
    return builder.closed(asked, click.caller)
