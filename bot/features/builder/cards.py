"""The builder: choosing the rules, the draft so far, and finishing it."""

from collections.abc import Iterator
from functools import partial

from bot.core.audiences import audience_of
from bot.core.caller import Caller
from bot.core.seat import allowed_rulesets
from bot.db.records import RESTORABLE_DAYS
from bot.features.builder import controls, forms
from bot.features.builder.drafts import Closed, Discarded, Finished
from bot.features.builder.open_draft import DraftView
from bot.features.builder.service import Ideas, NoRulesYet
from bot.features.characters import lines
from bot.features.characters.reveal_buttons import ideas_button
from bot.features.history import cards as history_cards
from bot.features.ideas import cards as idea_cards
from bot.features.requests.kinds import RequestView
from bot.routes import builder as routes
from bot.ui import blocks
from bot.ui.cards import (
    BLUE,
    GREEN,
    PRIMARY,
    RULE,
    SUCCESS,
    Button,
    Card,
    Offer,
    Reply,
    Style,
    from_private,
    open_form,
    show,
    whisper,
)
from bot.ui.markdown import brief, escape, quoted, small
from rules import registry
from rules.core.text import numeral
from rules.core.view import BlockKind
from rules.mechanics.theme_builders import has_room_for_a_theme
from rules.mechanics.themes import Themed
from rules.registry import ruleset_of

MOST_PROBLEMS = 4
MOST_SHOWN_TAKEN = 5
LONGEST_LABEL = 16


def _short(title: str) -> str:
    """A long title would squeeze its explanation on a phone, so its button has its initials."""
    return title if len(title) <= LONGEST_LABEL else "".join(word[0] for word in title.split())


def _rules_card(undecided: NoRulesYet) -> Card:
    draft, campaign, played = undecided
    allowed = allowed_rulesets(campaign)
    first = played or next(iter(allowed))
    offers = [
        Offer(
            f"**{blocks.full_title(allowed[rules])}**\n{allowed[rules].blurb}",
            Button(
                _short(allowed[rules].title),
                routes.pick_rules(draft.id, rules),
                PRIMARY if played in (None, rules) else Style.PLAIN,
            ),
        )
        for rules in dict.fromkeys([first, *allowed])
    ]
    blank = allowed[first].new_sheet(campaign.creation_settings(first), npc=draft.npc)
    ideas = ideas_button(routes.pick_rules(draft.id, first, "ideas"))
    suggest = Button("Suggest", routes.pick_rules(draft.id, first, "suggest"), emoji="🪄")
    question = "The party plays by these rules." if played else "Which rules do they play by?"
    others = [RULE, small("Other rules")] if played and offers[1:] else []
    return Card(
        f"## A new character\n{question}",
        [offers[0], *others, *offers[1:]],
        foot=small(f"No idea? These start a {allowed[first].title} character, with no typing."),
        rows=[[ideas if has_room_for_a_theme(registry.builder(blank)) else None, suggest]],
        colour=BLUE,
    )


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


def left_out_lines(view: DraftView) -> Iterator[str]:
    asked = {question.key for question in view.questions}
    for key, unused in view.draft.unused_answers.items():
        if key not in asked:
            yield f"⚠️ {escape(unused.why)} Left out: {brief(unused.text, 300)}"


def _body(view: DraftView) -> Iterator[str]:
    yield RULE
    yield from left_out_lines(view)
    base = view.draft.base if view.draft.character_id else None
    if base and (changes := blocks.changes(base, view.sheet)):
        yield "**Not saved until you finish**"
        yield from blocks.change_lines(
            change for change in changes if change.kind is not BlockKind.UNSPENT
        )
        yield RULE
    yield from quoted(view.sheet.description)
    yield from blocks.sheet_lines(view.sheet)


def card(view: DraftView, *, in_full: bool = False) -> Card:
    draft, built = view.draft, view.sheet
    kind = "editing" if draft.character_id else "NPC draft" if built.npc else "draft"
    return Card(
        f"## {escape(built.name) or 'A new character'}\n{small(*blocks.about(built), kind)}",
        _body(view),
        foot="\n".join(_status(view)),
        rows=controls.rows(view, in_full=in_full),
        colour=ruleset_of(built).colour,
        audience=audience_of(built),
        page_route=routes.builder(draft.id, in_full),
    )


def _ideas_card(ideas: Ideas) -> Card:
    view, draft_id = ideas.view, ideas.view.draft.id
    taken = list(view.sheet.themes) if isinstance(view.sheet, Themed) else []
    so_far = (f"✅ {brief(theme, 80)}" for theme in taken[-MOST_SHOWN_TAKEN:])
    buttons = [
        idea_cards.shuffle_button(routes.ideas(draft_id)),
        Button("Suggest the rest", routes.suggest(draft_id), emoji="🪄"),
        Button("Done", routes.builder(draft_id), SUCCESS),
    ]
    return Card(
        f"## 💡 Who are they?\n{small('Take a Theme or two, and leave one to reveal in play.')}",
        idea_cards.offers(ideas.themes, partial(routes.take_idea, draft_id)),
        foot="\n".join([*so_far, *budget_lines(view)]),
        rows=[buttons],
        colour=ruleset_of(view.sheet).colour,
        audience=audience_of(view.sheet),
    )


def step_card(step: NoRulesYet | Ideas | DraftView, *, in_full: bool = False) -> Card:
    if isinstance(step, NoRulesYet):
        return _rules_card(step)
    return _ideas_card(step) if isinstance(step, Ideas) else card(step, in_full=in_full)


def begun(step: NoRulesYet | DraftView | Finished, caller: Caller) -> Reply:
    if isinstance(step, NoRulesYet):
        return whisper(_rules_card(step))
    if isinstance(step, DraftView):
        if step.is_blank:
            return open_form(forms.opening(step)._replace(instead=card(step)))
        return show(card(step))
    return history_cards.reply(step, caller)


def closed(done: Closed, caller: Caller) -> Reply:
    if isinstance(done, Discarded):
        back = Button("Bring it back", routes.reopen(done.draft.id), emoji="↩️")
        kept = small(f"Kept for {RESTORABLE_DAYS} days.")
        return show(Card(f"🗑️ Discarded.\n{kept}", rows=[[back]]))
    text = "📨 Sent to the GM. It is in /pending." if isinstance(done, RequestView) else "✅ Saved."
    return from_private(history_cards.reply(done, caller), Card(text, colour=GREEN))
