"""The builder's buttons: all of a short builder's, or a long one's next step."""

from collections.abc import Container, Iterator

from bot.features.builder import drafts, forms
from bot.features.builder.open_draft import DraftView
from bot.features.characters.reveal_buttons import ideas_button
from bot.routes import builder as routes
from bot.ui.cards import DANGER, PRIMARY, SUCCESS, Button, Controls, menu

# A builder with more than these keeps all but the next a tap deeper.
FEW_SECTIONS = 4


def _next_keys(view: DraftView) -> list[str]:
    return view.to_mend or [question.key for question in view.builder.next_questions()]


def _sections(view: DraftView, keys: Container[str]) -> Iterator[Button]:
    """Those that hold any of these questions."""
    draft = view.draft
    # A choice of one, such as a ladder, is easier picked than typed.
    picked = {q.section for q in view.questions if q.length and q.picks()}
    for label, boxes in forms.sections(view).items():
        held = [forms.question_key(box.key) for box in boxes]
        if not any(key in keys for key in held):
            continue
        if any(key in view.to_mend for key in held):
            yield Button(label, routes.section(draft.id, label), emoji="⛔")
        else:
            route = routes.shelf if label in picked else routes.section
            yield Button(label, route(draft.id, label))


def _shortcuts(view: DraftView, keys: Container[str]) -> Iterator[Button]:
    """The ways to answer these questions with no typing."""
    draft = view.draft
    if view.builder.dials() and all(key in keys for key in view.builder.dialled()):
        yield Button("Set by taps", routes.dials(draft.id), emoji="🎚️")
    for question in view.questions:
        if question.key in keys and not question.length and question.picks():
            section = question.section
            yield Button(f"Pick {section.lower()}", routes.shelf(draft.id, section), emoji="📚")


def _inspiration(view: DraftView) -> Iterator[Button]:
    if view.takes_ideas:
        yield ideas_button(routes.ideas(view.draft.id))
    if not view.draft.character_id:
        yield Button("Suggest", routes.suggest(view.draft.id), emoji="🪄")


def _needs_every_section(view: DraftView, next_keys: list[str]) -> bool:
    if len({question.section for question in view.questions}) <= FEW_SECTIONS:
        return True
    # Nothing tells which section an edit is for, or where such a problem lies.
    is_untouched_edit = view.draft.character_id and view.draft.sheet == view.draft.base
    return bool((is_untouched_edit and not view.to_mend) or (view.problems and not next_keys))


def rows(view: DraftView, *, in_full: bool) -> list[Controls]:
    draft = view.draft
    next_keys = _next_keys(view)
    if in_full or _needs_every_section(view, next_keys):
        keys = [question.key for question in view.questions]
        sections = list(_sections(view, keys))
        others = [*_shortcuts(view, keys), *_inspiration(view)]
    else:
        steps = [button._replace(style=PRIMARY) for button in _sections(view, next_keys)]
        sections = [*steps, *_shortcuts(view, next_keys)]
        others = [*_inspiration(view), Button("All sections", routes.builder(draft.id, True))]
    finish = Button("Finish", routes.finish(draft.id))
    names = (
        (drafts.name_of(other).strip() or "A new character", routes.builder(other.id))
        for other in view.other_drafts
    )
    return [
        sections,
        others,
        [
            finish if view.problems else finish._replace(style=SUCCESS),
            Button("Discard", routes.discard(draft.id), DANGER),
        ],
        menu("Your other drafts…", names),
    ]
