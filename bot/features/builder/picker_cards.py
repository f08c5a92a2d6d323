"""Building with no typing: numbers set by buttons, and entries picked from the library."""

from bot.core.seat import Outdated, digest
from bot.features.builder import cards
from bot.features.builder.open_draft import DraftView
from bot.routes import builder as routes
from bot.ui.cards import MOST_OPTIONS, PRIMARY, SUCCESS, Button, Card, Option, Picker, Style, menu
from bot.ui.markdown import brief, escape
from rules.core.text import signed
from rules.registry import ruleset_of

MOST_VALUES = 15


def _status(view: DraftView) -> str:
    return "\n".join([*cards.budget_lines(view), *cards.problem_lines(view)])


def dials_card(view: DraftView, at: int) -> Card:
    if not (every := view.builder.dials()):
        return cards.card(view)
    draft_id = view.draft.id
    at %= len(every)
    dial = every[at]
    low = max(dial.low, min(dial.value - MOST_VALUES // 2, dial.high - MOST_VALUES + 1))
    values = [
        Button(
            signed(value),
            routes.set_dial(draft_id, at, digest(dial.name), value),
            PRIMARY if value == dial.value else Style.PLAIN,
        )
        for value in range(low, min(dial.high + 1, low + MOST_VALUES))
    ]
    nearby = [(at + step) % len(every) for step in range(min(len(every), MOST_OPTIONS))]
    others = (
        (f"{every[n].name} {signed(every[n].value)}", routes.dials(draft_id, n)) for n in nearby[1:]
    )
    overview = (
        f"{brief(every[n].name, 30)}\N{NO-BREAK SPACE}**{signed(every[n].value)}**"
        for n in sorted(nearby)
    )
    title = f"{dial.meaning} ({dial.name})" if dial.meaning else dial.name
    return Card(
        f"## Tap a rating for {escape(title)}\n-# {at + 1} of {len(every)}",
        [" · ".join(overview), *cards.left_out_lines(view)],
        foot=_status(view),
        rows=[
            values,
            menu("Go to another…", others),
            [Button("Done", routes.builder(draft_id), SUCCESS)],
        ],
        colour=ruleset_of(view.sheet).colour,
    )


def shelf_card(view: DraftView, section: str, start: int) -> Card:
    draft_id = view.draft.id
    if (question := next((q for q in view.questions if q.section == section), None)) is None:
        raise Outdated("That section is gone.")
    labels = list(question.picks())
    start = start if 0 <= start < len(labels) else 0
    options = [Option(label, digest(label)) for label in labels[start : start + MOST_OPTIONS]]
    more = Button("More", routes.shelf(draft_id, section, start + MOST_OPTIONS), emoji="▶️")
    most = 1 if question.length else MOST_OPTIONS
    return Card(
        f"## {question.label}\n{escape(question.help)}",
        foot=_status(view),
        rows=[
            Picker("Pick…", routes.pick(draft_id, question.key), options, most),
            [
                more if len(labels) > MOST_OPTIONS else None,
                Button("Type or clear", routes.section(draft_id, section)),
                Button("Done", routes.builder(draft_id), SUCCESS),
            ],
        ],
        colour=ruleset_of(view.sheet).colour,
    )
