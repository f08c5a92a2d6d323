"""What entries do, and the form that says so. Sheets and the library share them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.core.battlefield import fighting_game
from bot.features.library.entries import key_of
from bot.routes.route import CustomId
from bot.ui.cards import Box, Button, Form, Line, Offer, Option
from bot.ui.markdown import escape, quoted, small
from rules.mechanics.attacks import Action
from rules.parsing import effects
from rules.parsing.effects import TypedEffect

# Each has a button beside it, and a message holds 40 parts.
ENTRIES_A_PAGE = 8
HELP = "help"
SEVERAL = "several"


def summary(action: Action) -> str:
    cost = f"{action.mana} MP" if action.kind == "abilities" else ""
    return " · ".join(filter(None, (cost, action.effect.summary(fighting_game().aims[0]))))


def first_on_page(actions: Sequence[Action], place: int) -> int:
    return place - place % ENTRIES_A_PAGE if 0 <= place < len(actions) else 0


def lines(
    actions: Sequence[Action], start: int, edit: Callable[[int], CustomId] | None
) -> Iterator[Line]:
    for action in actions[start : start + ENTRIES_A_PAGE]:
        numbers = [small(escape(text))] if (text := summary(action)) else []
        told = "\n".join(
            (f"**{escape(action.name)}**", *numbers, *quoted(action.effect.description))
        )
        yield Offer(told, Button("Edit", edit(key_of(action)))) if edit else told


def turners(
    actions: Sequence[Action], start: int, page: Callable[[int], CustomId]
) -> list[Button | None]:
    end = start + ENTRIES_A_PAGE
    return [
        Button("Earlier entries", page(start - ENTRIES_A_PAGE)) if start else None,
        Button("Later entries", page(end)) if end < len(actions) else None,
    ]


def _aims(typed: TypedEffect) -> Iterator[Option]:
    aims = fighting_game().aims
    chosen = HELP if typed.helps else typed.defence or aims[0]
    for several, whom in ((False, "one"), (True, SEVERAL)):
        labels = {aim: f"Attacks {whom}, against {aim}" for aim in aims}
        for aim, label in (labels | {HELP: f"Heals or helps {whom}"}).items():
            yield Option(label, f"{aim}:{whom}", selected=(aim, several) == (chosen, typed.several))


def form(action: Action, route: CustomId) -> Form:
    typed = effects.write_effect(action.effect)
    boxes = [
        Box(
            "description",
            "Description",
            typed.description,
            "The other boxes are only for attacks, healing and help.",
            long=True,
        ),
        Box("aim", "In a fight, it…", options=list(_aims(typed)), required=True),
        Box("to_hit", "Roll to hit", typed.to_hit, "The traits that it adds.", "STR + Blades"),
        Box("amount", "Damage or healing", typed.amount, example="1d8 + STR"),
        Box("condition", "Condition that it leaves", typed.condition, example="Dazed -2, 1 round"),
    ]
    return Form(action.name, route, boxes)


def answers(fields: Mapping[str, str], picked_aim: str) -> TypedEffect:
    aim, _, whom = picked_aim.partition(":")
    texts = (fields.get(key, "") for key in ("description", "to_hit", "amount", "condition"))
    description, to_hit, amount, condition = texts
    return TypedEffect(description, to_hit, amount, condition, aim, aim == HELP, whom == SEVERAL)
