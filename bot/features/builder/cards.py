"""The builder: choosing the rules, the draft so far, and finishing it."""

from collections.abc import Iterator

from bot.core.audiences import audience_of
from bot.core.caller import Caller
from bot.core.seat import allowed_rulesets
from bot.db.records import Character
from bot.features.builder import forms
from bot.features.builder.open_draft import DraftView, Finished
from bot.features.builder.service import NoRulesYet
from bot.features.characters import lines, sheet_card
from bot.features.characters.service import SheetView
from bot.features.history import cards as history_cards
from bot.features.requests import cards as request_cards
from bot.features.requests.kinds import RequestView
from bot.routes import builder as routes
from bot.ui import blocks
from bot.ui.cards import (
    BLUE,
    DANGER,
    GREEN,
    PRIMARY,
    RULE,
    SUCCESS,
    Button,
    Card,
    Offer,
    Reply,
    from_private,
    open_form,
    post,
    show,
    whisper,
)
from bot.ui.markdown import brief, escape, quoted, small
from rules.core.text import numeral
from rules.core.view import BlockKind
from rules.registry import ruleset_of

MOST_PROBLEMS = 4
LONGEST_LABEL = 16


def _short(title: str) -> str:
    """A long title would squeeze its explanation on a phone, so its button has its initials."""
    return title if len(title) <= LONGEST_LABEL else "".join(word[0] for word in title.split())


def _rules_card(undecided: NoRulesYet) -> Card:
    offers = [
        Offer(
            f"**{blocks.full_title(ruleset)}**\n{ruleset.blurb}",
            Button(_short(ruleset.title), routes.pick_rules(undecided.draft.id, rules), PRIMARY),
        )
        for rules, ruleset in allowed_rulesets(undecided.campaign).items()
    ]
    return Card("## A new character\nWhich rules do they play by?", offers, colour=BLUE)


def budget_lines(view: DraftView) -> list[str]:
    if view.sheet.npc:
        return []
    return [f"🪙 {b.label}: **{numeral(b.left)}** of {b.total} left" for b in view.sheet.budgets()]


def problem_lines(view: DraftView) -> list[str]:
    shown = [
        f"⛔ {brief(problem, 240 if n == 0 else 90)}"
        for n, problem in enumerate(view.problems[:MOST_PROBLEMS])
    ]
    return shown + blocks.and_more(len(view.problems) - MOST_PROBLEMS)


def _status(view: DraftView) -> Iterator[str]:
    yield from budget_lines(view)
    if view.draft.character_id and (hidden := lines.to_reveal(view.sheet)):
        yield f"{hidden}, for /theme reveal"
    yield from problem_lines(view)
    if view.reasons_to_ask and not view.problems:
        yield f"⚖️ This will go to the GM. {brief(view.reasons_to_ask[0], 150)}"
    if not view.problems:
        yield from (f"-# 💡 {brief(hint, 130)}" for hint in view.builder.hints()[:2])


def _body(view: DraftView) -> Iterator[str]:
    yield RULE
    base = view.draft.base
    asked = {question.key for question in view.questions}
    for key, unused in view.draft.unused_answers.items():
        if key not in asked:
            yield f"⚠️ {escape(unused.why)} Left out: {brief(unused.text, 300)}"
    if base and (changes := blocks.changes(base, view.sheet)):
        yield "**Not saved until you finish**"
        yield from blocks.change_lines(
            change for change in changes if change.kind is not BlockKind.UNSPENT
        )
        yield RULE
    yield from quoted(view.sheet.description)
    yield from blocks.sheet_lines(view.sheet)


def _section_buttons(view: DraftView) -> Iterator[Button]:
    draft = view.draft
    # A choice of one, such as a ladder, is easier picked than typed.
    picked = {q.section for q in view.questions if q.length and q.picks()}
    for label, boxes in forms.sections(view).items():
        if any(forms.question_key(box.key) in draft.unused_answers for box in boxes):
            yield Button(label, routes.section(draft.id, label), emoji="⛔")
        else:
            yield Button(
                label, (routes.shelf if label in picked else routes.section)(draft.id, label)
            )


def _shortcuts(view: DraftView) -> Iterator[Button]:
    draft = view.draft
    if view.builder.dials():
        yield Button("Set by taps", routes.dials(draft.id), emoji="🎚️")
    for question in view.questions:
        if not question.length and question.picks():
            section = question.section
            yield Button(f"Pick {section.lower()}", routes.shelf(draft.id, section), emoji="📚")
    if not draft.character_id:
        yield Button("Suggest", routes.suggest(draft.id), emoji="🪄")


def card(view: DraftView) -> Card:
    draft, built = view.draft, view.sheet
    finish = Button("Finish", routes.finish(draft.id))
    kind = "editing" if draft.character_id else "NPC draft" if built.npc else "draft"
    return Card(
        f"## {escape(built.name) or 'A new character'}\n{small(*blocks.about(built), kind)}",
        _body(view),
        foot="\n".join(_status(view)),
        rows=[
            list(_section_buttons(view)),
            list(_shortcuts(view)),
            [
                finish if view.problems else finish._replace(style=SUCCESS),
                Button("Discard", routes.discard(draft.id), DANGER),
            ],
        ],
        colour=ruleset_of(built).colour,
        audience=audience_of(built),
        page_route=routes.builder(draft.id),
    )


def finished(done: Finished, caller: Caller) -> Reply:
    if isinstance(done, RequestView):
        return request_cards.posted(done, caller)
    if isinstance(done, Character):
        return post(sheet_card.card(SheetView(done)))
    return history_cards.revised(done)


def begun(step: NoRulesYet | DraftView | Finished, caller: Caller) -> Reply:
    if isinstance(step, NoRulesYet):
        return whisper(_rules_card(step))
    if isinstance(step, DraftView):
        if step.is_blank:
            return open_form(forms.opening(step)._replace(instead=card(step)))
        return show(card(step))
    return finished(step, caller)


def closed(done: Finished, caller: Caller) -> Reply:
    text = "📨 Sent to the GM. It is in /pending." if isinstance(done, RequestView) else "✅ Saved."
    return from_private(finished(done, caller), Card(text, colour=GREEN))
