"""A ruleset's questions as forms. A box holds 4,000 characters, so a long list takes several."""

import re
from collections.abc import Mapping

from bot.features.builder.open_draft import DraftView
from bot.routes import builder as routes
from bot.ui.cards import MOST_BOXES, Box, Form
from bot.ui.markdown import cut
from rules.core.builder import Question
from rules.core.text import ENTRY_LENGTH

# Leaves room in each box to type more.
CHUNK = 3200


def _text(view: DraftView, question: Question) -> str:
    unused = view.draft.unused_answers.get(question.key)
    return unused.text if unused else question.text


def _chunks(text: str) -> list[str]:
    chunks = []
    while (head := cut(text, CHUNK)) != text:
        ends = (re.match(rf"(?s).+{mark}", head) for mark in ("\n", ";", ",", ""))
        whole = next(filter(None, ends))[0]
        chunks.append(whole.removesuffix("\n"))
        text = text[len(whole) :]
    return [*chunks, text]


def _key(question: Question, number: int) -> str:
    return f"{question.key}:{number}" if number else question.key


def question_key(box_key: str) -> str:
    return box_key.partition(":")[0]


def _box(view: DraftView, question: Question, text: str, number: int = 0) -> Box:
    unused = view.draft.unused_answers.get(question.key)
    return Box(
        _key(question, number),
        f"{question.label}, continued" if number else question.label,
        text,
        f"⚠️ {unused.why}" if unused else question.help,
        question.example,
        long=question.length is None or question.length > ENTRY_LENGTH,
    )


def sections(view: DraftView) -> dict[str, list[Box]]:
    """The boxes of each form, by the label of its button."""
    boxes: dict[str, list[Box]] = {}
    for question in view.questions:
        text = _text(view, question)
        for number, chunk in enumerate([text] if question.length else _chunks(text)):
            part = number // MOST_BOXES
            label = f"{question.section} {part + 1}" if part else question.section
            boxes.setdefault(label, []).append(_box(view, question, chunk, number))
    return boxes


def opening(view: DraftView) -> Form:
    questions = {question.key: question for question in view.questions}
    asked = (questions[key] for key in view.builder.opening if key in questions)
    boxes = [_box(view, question, question.text) for question in asked]
    boxes[0] = boxes[0]._replace(help="No idea? Submit this blank, and press Suggest.")
    return Form("A new character", routes.answer(view.draft.id), boxes)


def answers(view: DraftView, fields: Mapping[str, str]) -> dict[str, str]:
    """Each question's whole text, with the boxes that this form did not hold left as they are."""
    whole = {}
    for question in view.questions:
        boxes = {key: text for key, text in fields.items() if question_key(key) == question.key}
        if boxes:
            chunks = enumerate([""] if question.length else _chunks(_text(view, question)))
            before = {_key(question, n): chunk for n, chunk in chunks}
            whole[question.key] = "\n".join((before | boxes).values())
    return whole
