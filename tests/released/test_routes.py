"""A posted button lasts for ever, so a release's routes are a contract."""

from pathlib import Path

import pytest

from bot import features
from bot.core.seat import Outdated
from bot.routes import characters, library, requests
from bot.routes.route import ROUTES, Action, DiscordId, action, split
from bot.ui import router

features.import_all()
RELEASED = [
    line for file in Path(__file__).parent.glob("*/routes.txt") for line in file.read_text().split()
]


def signature(route):
    names = {int: "int", bool: "bool", DiscordId: "discord-id"}
    kinds = [names.get(kind, "str") for kind in route.kinds.values()]
    return [route.name, *(kind + "?" * (n >= route.required) for n, kind in enumerate(kinds))]


@pytest.mark.parametrize("line", sorted(set(RELEASED)))
def test_a_released_route_keeps_its_name_and_gains_only_optional_arguments(line):
    released = line.split(":")
    now = signature(ROUTES[released[0]])
    assert now[: len(released)] == released
    assert all(kind.endswith("?") for kind in now[len(released) :])


def test_every_route_has_a_handler_of_its_kind():
    actions = {name for name, route in ROUTES.items() if isinstance(route, Action)}
    assert set(router.ACTIONS) == actions
    assert set(router.VIEWS) == set(ROUTES) - actions


def test_an_action_cannot_redraw_a_card_about_something_else(monkeypatch):
    monkeypatch.setattr("bot.routes.route.ROUTES", {})

    def retire(character_id: int): ...

    with pytest.raises(TypeError):
        action("retire", redraw=requests.request)(retire)


@pytest.mark.parametrize(
    ("route", "argument"),
    [
        (characters.characters_of, 2**63 - 1),
        (characters.characters_of, None),
        (ROUTES["help_topic"], "a:b#c%3A"),
    ],
)
def test_an_argument_comes_back_as_it_went(route, argument):
    assert route.read(split(route(argument))[1:]) == [argument]


@pytest.mark.parametrize(("route", "text"), [(requests.approve, "9" * 12), (library.paste, "hats")])
def test_an_argument_that_no_card_gives_is_outdated(route, text):
    with pytest.raises(Outdated):
        route.read([text])
