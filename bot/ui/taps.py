"""Building with no typing: numbers set by buttons, and entries picked from the library."""

from bot.services import drafts
from bot.services.builder import Bench
from bot.services.seat import Outdated, digest
from bot.ui import builder
from bot.ui.cards import (
    MOST_OPTIONS,
    PRIMARY,
    SUCCESS,
    Button,
    Card,
    Option,
    Picker,
    Reply,
    route,
    show,
)
from bot.ui.markdown import brief, escape
from bot.ui.router import Click, action, view
from rules.core.text import signed

MOST_VALUES = 15


def _status(bench: Bench) -> str:
    return "\n".join([*builder.budget_lines(bench), *builder.problem_lines(bench)])


def _dials_card(bench: Bench, at: int) -> Card:
    if not (every := bench.sheet.dials()):
        return builder.card(bench)
    draft_id, at = bench.draft.id, at % len(every)
    dial = every[at]
    low = max(dial.low, min(dial.value - MOST_VALUES // 2, dial.high - MOST_VALUES + 1))
    values = [
        Button(signed(value), route("turn", draft_id, at, digest(dial.name), value))
        for value in range(low, min(dial.high + 1, low + MOST_VALUES))
    ]
    values = [b._replace(style=PRIMARY) if b.label == signed(dial.value) else b for b in values]
    nearby = [(at + step) % len(every) for step in range(min(len(every), MOST_OPTIONS))]
    options = [Option(f"{every[n].name} {signed(every[n].value)}", n) for n in nearby[1:]]
    overview = (
        f"{brief(every[n].name, 30)}\N{NO-BREAK SPACE}**{signed(every[n].value)}**"
        for n in sorted(nearby)
    )
    return Card(
        f"## Tap a rating for {escape(dial.name)}\n-# {at + 1} of {len(every)}",
        [" · ".join(overview)],
        foot=_status(bench),
        rows=[
            values,
            Picker("Go to another…", route("dials", draft_id), options),
            [Button("Done", route("builder", draft_id), SUCCESS)],
        ],
        colour=bench.sheet.colour,
    )


@view
async def dials(click: Click, draft_id: int, at: int = 0) -> Card:
    return _dials_card(await drafts.show(click.caller, draft_id), at)


@action(redraw="builder")
async def turn(click: Click, draft_id: int, at: int, which: int, value: int) -> Reply:
    bench = await drafts.turn(click.caller, draft_id, which, value)
    is_last = at + 1 == len(bench.sheet.dials())
    return show(builder.card(bench) if is_last else _dials_card(bench, at + 1))


@view
async def shelf(click: Click, draft_id: int, section: str, start: int = 0) -> Card:
    bench = await drafts.show(click.caller, draft_id)
    if (question := next((q for q in bench.questions if q.section == section), None)) is None:
        raise Outdated("That section is gone.")
    labels = list(question.picks())
    start = start if 0 <= start < len(labels) else 0
    options = [Option(label, digest(label)) for label in labels[start : start + MOST_OPTIONS]]
    more = Button("More", route("shelf", draft_id, section, start + MOST_OPTIONS), emoji="▶️")
    most = 1 if question.length else MOST_OPTIONS
    return Card(
        f"## {question.label}\n{escape(question.help)}",
        foot=_status(bench),
        rows=[
            Picker("Pick…", route("pick", draft_id, question.key), options, most),
            [
                more if len(labels) > MOST_OPTIONS else None,
                Button("Type or clear", route("section", draft_id, section)),
                Button("Done", route("builder", draft_id), SUCCESS),
            ],
        ],
        colour=bench.sheet.colour,
    )


@action(redraw="builder")
async def pick(click: Click, draft_id: int, key: str) -> Reply:
    return show(builder.card(await drafts.pick(click.caller, draft_id, key, click.numbers)))
