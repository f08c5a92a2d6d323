"""A game that the bot has never heard of needs four small classes and one line in the registry."""

import json
from typing import Literal

import pytest
from pydantic import Field

from rules.core import view
from rules.core.builder import Builder, Question
from rules.core.display import Display
from rules.core.ruleset import Ruleset
from rules.core.settings import Settings
from rules.core.sheet import Sheet, lowered
from rules.core.values import Named, Rating
from rules.core.view import Budget
from rules.parsing import lists
from rules.registry import RULESETS


class MouseSettings(Settings):
    ranked_by = ("season",)

    season: int = Field(1, ge=1, title="Season", description="How many winters a mouse has seen.")

    def raised_by(self, step):
        return {"season": self.season + step.levels}


class Mouse(Sheet):
    rules: Literal["mice"] = "mice"
    settings: MouseSettings = MouseSettings()
    knacks: Named[Rating]

    def budgets(self):
        return [Budget("Crumbs", sum(self.knacks.values()), 3 * self.settings.season)]

    def beyond_spending(self, before):
        return lowered(before.knacks, self.knacks)


class MouseBuilder(Builder):
    opening = ("name", "knacks")

    def questions(self):
        def answer(text):
            return self.sheet.replace(knacks=lists.read_ratings(text))

        text = lists.write_ratings(self.sheet.knacks)
        knacks = Question(key="knacks", section="Knacks", label="Knacks", text=text, answer=answer)
        return [*super().questions(), knacks]

    def suggest(self):
        return self.sheet.replace(knacks=self.sheet.knacks or {"Hiding": 3})


class MouseDisplay(Display):
    def rank(self):
        return f"Season {self.sheet.settings.season}"

    def blocks(self):
        return [view.ratings("Knacks", self.sheet.knacks)]


MICE = Ruleset(
    title="Mice",
    game="Mice",
    blurb="Small heroes with three crumbs a season.",
    topics={"Crumbs": "Book: A mouse has three crumbs a season, to spend on knacks."},
    sheet=Mouse,
    builder=MouseBuilder,
    display=MouseDisplay,
)


@pytest.fixture(autouse=True)
def mice(monkeypatch):
    monkeypatch.setitem(RULESETS, "mice", MICE)


async def test_it_gets_creation_a_sheet_level_ups_history_and_export(table, gm, ann):
    builder = await ann.answer(
        await ann.slash("char create"), "Mice", name="Pip", knacks="Hiding 4"
    )
    assert "Crumbs: 4 spent of 3" in builder
    builder = await ann.answer(builder, "Knacks", knacks="Hiding 3")
    assert "Hiding +3" in (await ann.press(builder, "Finish")).then

    assert "Crumbs left 0 → 3" in await gm.level_up()
    await ann.edit("Knacks", knacks="Hiding 3, Climbing 2")
    assert "Approve" in (await ann.edit("Knacks", knacks="Climbing 2")).then.buttons
    history = await ann.slash("char history")
    assert "Season 1 → Season 2" in history
    assert "Edited knacks" in history

    file = await (await ann.slash("char export")).files[0].read()
    assert json.loads(file)["sheet"]["knacks"] == {"Hiding": 3, "Climbing": 2}
    imported = await table.another_server().gm.slash("char import", file=("pip.json", file))
    assert "Season 2" in imported.then


async def test_it_is_among_the_commands_choices_and_in_the_rules(ann):
    assert "Season 1" in await ann.slash("char create", rules="mice", name="Pip")
    [topic] = MICE.topics
    assert topic in await ann.suggestions("rules", "topic", topic[:4])
    assert "Mice" in await ann.slash("rules", topic=topic)


async def test_it_gets_a_settings_panel_and_one_refusal_for_what_it_lacks(gm, ann):
    await gm.set("Mice", "Season", "2")
    builder = await ann.answer(await ann.slash("char create"), "Mice", name="Pip")
    assert "3 crumbs" in (await ann.press(await ann.press(builder, "Suggest"), "Finish")).then
    assert "Pip plays Mice, which has no HP" in (await ann.slash("hp", change="-1")).refusal
