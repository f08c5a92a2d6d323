"""A milestone: the GM's preview, the table's announcement, and a player's own view."""

from collections.abc import Iterator
from functools import partial

from bot.core.audiences import GMS
from bot.db.records import Milestone
from bot.features.characters import batches, lines
from bot.features.milestones.service import Granted, PlayerProgress, Preview
from bot.routes import builder as builder_routes
from bot.routes import milestones as routes
from bot.ui import blocks
from bot.ui.cards import GOLD, PRIMARY, SUCCESS, Button, Card
from bot.ui.markdown import brief, escape, small
from rules.core.text import plural


def _title(milestone: Milestone) -> str:
    return escape(milestone.title) or "A milestone"


def _preview_lines(seen: Preview, first: int) -> Iterator[str]:
    for trial in batches.batch(seen.trials, first):
        before, after = trial.sheets()
        yield from blocks.gain_lines(before, after)
        yield from (f"-# ⚠️ {brief(note, 400)}" for note in before.advance_notes(seen.step))


def preview_card(seen: Preview, first: int = 0) -> Card:
    milestone, step = seen.milestone, seen.step
    buttons = [
        Button("Confirm", routes.confirm(milestone.id, step.small, seen.party_digest), SUCCESS)
    ]
    if step.levels and any(trial.settings.has_small_steps for trial in seen.trials):
        other = "Full step" if step.small else "Small step"
        buttons.append(Button(other, routes.preview(milestone.id, not step.small)))
    count = plural(len(seen.trials), "character")
    size = "a small step" if step.small else ""
    card = Card(
        f"## {_title(milestone)}\n{small('Preview', count, size)}",
        _preview_lines(seen, first),
        foot=small("Nothing changes until you confirm."),
        rows=[buttons],
        colour=GOLD,
        audience=GMS,
    )
    return batches.paged(
        card, seen.trials, first, partial(routes.preview, milestone.id, step.small)
    )


def _granted_lines(granted: Granted, first: int) -> Iterator[str]:
    for read in batches.batch(granted.gains, first):
        if sheets := read():
            yield from blocks.gain_lines(*sheets)


def granted_card(granted: Granted, first: int = 0) -> Card:
    milestone = granted.milestone
    if milestone.status != "granted":
        news = "The GM took this milestone back. Anyone who joined since keeps their rank."
        return Card(f"### ~~{_title(milestone)}~~\n{small(news)}", audience=granted.audience)
    card = Card(
        f"# ⭐ {_title(milestone)}",
        _granted_lines(granted, first),
        rows=[
            [
                Button("Spend points", routes.spend(milestone.id), PRIMARY, "🪙"),
                Button("Undo", routes.undo_milestone(milestone.id), emoji="↩️"),
            ]
        ],
        colour=GOLD,
        audience=granted.audience,
    )
    return batches.paged(card, granted.gains, first, partial(routes.milestone, milestone.id))


def progress_card(standing: PlayerProgress) -> Card:
    character, milestone = standing
    step = milestone.step
    ask = routes.ask_level(character.id, step.levels, step.points, step.slots, milestone.id)
    title = f" Ask for **{escape(milestone.title)}**?" if milestone.title else ""
    sheet = character.sheet
    body = [lines.unspent(sheet) or "Nothing is left to spend.", lines.to_reveal(sheet)]
    buttons = [
        Button("Spend points", builder_routes.edit(character.id), PRIMARY, "🪙")
        if sheet.unspent()
        else None,
        Button("Ask the GM", ask),
    ]
    return Card(
        f"## {escape(character.name)}\n{small(*blocks.about(sheet))}",
        body,
        foot=f"The GM grants the next milestone.{title}",
        rows=[buttons],
        colour=character.ruleset.colour,
    )
