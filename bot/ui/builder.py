"""The builder: choosing the rules, the draft so far, and finishing it."""

from collections.abc import Iterator

from bot.db.records import Character
from bot.services import drafts
from bot.services.builder import Bench, Finished
from bot.services.characters import Shown
from bot.services.drafts import Undecided
from bot.services.requests import Asked
from bot.services.seat import Caller, Outdated, allowed_rulesets
from bot.ui import blocks, forms, history, requests, sheet
from bot.ui.cards import (
    BLUE,
    DANGER,
    GREEN,
    PRIMARY,
    RULE,
    SUCCESS,
    Button,
    Card,
    Form,
    Offer,
    Reply,
    from_private,
    open_form,
    route,
    show,
    whisper,
)
from bot.ui.markdown import brief, escape, quoted, small
from bot.ui.replies import notice
from bot.ui.router import Click, action, view
from rules.core.text import numeral

MOST_PROBLEMS = 4
LONGEST_LABEL = 16


def _short(title: str) -> str:
    """A long title would squeeze its explanation on a phone, so its button has its initials."""
    return title if len(title) <= LONGEST_LABEL else "".join(word[0] for word in title.split())


def _rules_card(undecided: Undecided) -> Card:
    offers = [
        Offer(
            f"**{blocks.full_title(ruleset)}**\n{ruleset.blurb}",
            Button(_short(ruleset.title), route("rules", undecided.draft.id, rules), PRIMARY),
        )
        for rules, ruleset in allowed_rulesets(undecided.campaign).items()
    ]
    return Card("## A new character\nWhich rules do they play by?", offers, colour=BLUE)


def budget_lines(bench: Bench) -> list[str]:
    if bench.sheet.npc:
        return []
    return [f"🪙 {b.label}: **{numeral(b.left)}** of {b.total} left" for b in bench.sheet.budgets()]


def problem_lines(bench: Bench) -> list[str]:
    lines = [
        f"⛔ {brief(problem, 240 if n == 0 else 90)}"
        for n, problem in enumerate(bench.problems[:MOST_PROBLEMS])
    ]
    return lines + blocks.and_more(len(bench.problems) - MOST_PROBLEMS)


def _status(bench: Bench) -> Iterator[str]:
    yield from budget_lines(bench)
    if bench.draft.character_id and (hidden := blocks.to_reveal(bench.sheet)):
        yield f"{hidden}, for /theme reveal"
    yield from problem_lines(bench)
    if bench.reasons_to_ask and not bench.problems:
        yield f"⚖️ This will go to the GM. {brief(bench.reasons_to_ask[0], 150)}"
    if not bench.problems:
        yield from (f"-# 💡 {brief(hint, 130)}" for hint in bench.sheet.hints()[:2])


def _body(bench: Bench) -> Iterator[str]:
    yield RULE
    base, asked = bench.draft.base, {question.key for question in bench.questions}
    for key, unread in bench.draft.unread.items():
        if key not in asked:
            yield f"⚠️ {escape(unread.why)} Left out: {brief(unread.text, 300)}"
    if base and (changes := blocks.changes(base, bench.sheet)):
        yield "**Not saved until you finish**"
        yield from blocks.change_lines(change for change in changes if change.block != "To spend")
        yield RULE
    yield from quoted(bench.sheet.description)
    yield from blocks.sheet_lines(bench.sheet)


def _section_buttons(bench: Bench) -> Iterator[Button]:
    draft = bench.draft
    # A choice of one, such as a ladder, is easier picked than typed.
    picked = {q.section for q in bench.questions if q.length and q.picks()}
    for label, boxes in forms.sections(bench).items():
        if any(forms.question_key(box.key) in draft.unread for box in boxes):
            yield Button(label, route("section", draft.id, label), emoji="⛔")
        else:
            yield Button(label, route("shelf" if label in picked else "section", draft.id, label))


def _shortcuts(bench: Bench) -> Iterator[Button]:
    draft = bench.draft
    if bench.sheet.dials():
        yield Button("Set by taps", route("dials", draft.id), emoji="🎚️")
    for question in bench.questions:
        if not question.length and question.picks():
            section = question.section
            yield Button(f"Pick {section.lower()}", route("shelf", draft.id, section), emoji="📚")
    if not draft.character_id:
        yield Button("Suggest", route("suggest", draft.id), emoji="🪄")


def card(bench: Bench) -> Card:
    draft, built = bench.draft, bench.sheet
    finish = Button("Finish", route("finish", draft.id))
    kind = "editing" if draft.character_id else "NPC draft" if built.npc else "draft"
    return Card(
        f"## {escape(built.name) or 'A new character'}\n{small(*blocks.about(built), kind)}",
        _body(bench),
        foot="\n".join(_status(bench)),
        rows=[
            list(_section_buttons(bench)),
            list(_shortcuts(bench)),
            [
                finish if bench.problems else finish._replace(style=SUCCESS),
                Button("Discard", route("discard", draft.id), DANGER),
            ],
        ],
        colour=built.colour,
        again=route("builder", draft.id),
    )


def finished(done: Finished, caller: Caller) -> Reply:
    """What the table is shown. An NPC's sheet stays private."""
    if isinstance(done, Asked):
        return requests.posted(done, caller)
    if isinstance(done, Character):
        return sheet.shown_to_table(Shown(done))
    return history.revised(done)


def begun(step: Undecided | Bench | Finished, caller: Caller) -> Reply:
    if isinstance(step, Undecided):
        return whisper(_rules_card(step))
    if isinstance(step, Bench):
        return open_form(forms.opening(step)) if step.is_blank else show(card(step))
    return finished(step, caller)


def closed(done: Finished, caller: Caller) -> Reply:
    text = "📨 Sent to the GM. It is in /pending." if isinstance(done, Asked) else "✅ Saved."
    return from_private(finished(done, caller), Card(text, colour=GREEN))


@view
async def builder(click: Click, draft_id: int) -> Card:
    return card(await drafts.show(click.caller, draft_id))


@action(redraw="builder")
async def rules(click: Click, draft_id: int, name: str) -> Reply:
    step = await drafts.pick_rules(click.caller, draft_id, name)
    return begun(step, click.caller) if isinstance(step, Bench) else closed(step, click.caller)


@action()
async def edit(click: Click, character_id: int) -> Reply:
    return whisper(card(await drafts.edit(click.caller, character_id)))


@action(redraw="builder")
async def section(click: Click, draft_id: int, label: str) -> Reply:
    bench = await drafts.show(click.caller, draft_id)
    if not (boxes := forms.sections(bench).get(label)):
        raise Outdated("That section is gone.")
    title = f"{label}: {bench.sheet.name}" if bench.sheet.name else label
    return open_form(Form(title, route("answer", draft_id), boxes))


@action()
async def answer(click: Click, draft_id: int) -> Reply:
    typed = forms.answers(await drafts.show(click.caller, draft_id), click.fields)
    return show(card(await drafts.answer(click.caller, draft_id, typed)))


@action(redraw="builder")
async def suggest(click: Click, draft_id: int) -> Reply:
    return show(card(await drafts.suggest(click.caller, draft_id)))


@action(redraw="builder")
async def finish(click: Click, draft_id: int) -> Reply:
    done = await drafts.finish(click.caller, draft_id)
    if isinstance(done, Bench):
        note = notice("The campaign's rules have changed. Look this over, and finish again.")
        return show(card(done))._replace(aside=Card(note))
    return closed(done, click.caller)


@action()
async def discard(click: Click, draft_id: int) -> Reply:
    await drafts.discard(click.caller, draft_id)
    return show(Card("🗑️ Discarded."))
