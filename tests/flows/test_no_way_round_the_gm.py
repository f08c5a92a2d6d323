"""Whatever players do, in whatever order, they gain nothing that the GM has not given."""

import json
from random import Random

import pytest

from bot.db.tables import characters
from tests.flows.seen import Form
from tests.flows.table import HOUR, TULKOTH, VEX

ALL_CHARACTERS = characters.select().with_only_columns(
    characters.c.id, characters.c.owner_id, characters.c.sheet, characters.c.play_state
)
NAMES = ["Vex", "Tulkoth", "Victim", "Oda", "Marcus", "Kay"]
TEXTS = {
    "name": NAMES,
    "themes": [
        "A spy; A cook; A king",
        "A spy; ?; ?",
        "?; ?; ?",
        "A spy 3, ? 3",
        "A spy 5, A cook 2",
        "A spy; A spy; ?",
    ],
    "attributes": ["STR 3, INT 1", "STR 3, INT 3, END -2", "STR 4", "STR 6, INT 6, WIL -3", ""],
    "skills": ["Brawn 3, Lore 3", "Brawn 6", "Brawn 3, Lore 3, Art 3, Song 3", "Brawn 1", ""],
    "abilities": ["Roar 1", "Roar 2, Bite 2, Leap 2", "Roar 6, Bite 6", "Roar -3"],
    "feats": ["Tough 2: HP +4", "Big 6", "Big 4, Bad 4", "Free 0", ""],
    "equipment": ["Rope", "Plate: Armour +5"],
    "motives": ["Greed 3", "Greed 6"],
    "theme": ["A king", "A spy"],
    "level": ["9"],
}
STARTERS = [
    VEX,
    TULKOTH,
    {"rules": "classical", "name": "Oda", "attributes": "STR 3"},
    {"rules": "theme-points", "name": "Marcus", "themes": "A spy 3, ? 3, ? 3"},
]


def cost(rating):
    return rating * (abs(rating) + 1) // 2


def check_by_the_book(sheet):
    """A Hero, or level 1, under the standard settings."""
    assert not sheet["npc"]
    assert all(rating <= 3 for rating in sheet.get("motives", {}).values())
    themes, hidden = sheet.get("themes", {}).values(), sheet.get("undetermined", [])
    assert not any(theme["covers"] for theme in themes)
    if sheet["rules"] == "sma":
        attributes = sheet["attributes"]
        assert sheet["settings"]["level"] == 1
        assert sum(attributes.values()) == 4
        assert max(attributes.values()) <= 3
        assert sum(sheet["skills"].values()) <= 2 * (4 + attributes.get("INT", 0))
        assert sum(feat["cost"] for feat in sheet["feats"].values()) <= 6
        assert len(sheet["abilities"]) <= 2
        assert not any(sheet["equipment"].values())
        assert not {"Tough", "Free"} & set(sheet["feats"])
        return
    assert sheet["settings"]["tier"] == "Hero"
    if sheet["rules"] == "classical":
        assert sum(map(cost, (*sheet["attributes"].values(), *sheet["abilities"].values()))) <= 72
    elif sheet["rules"] == "themes":
        assert sum(theme["taken"] for theme in themes) + len(hidden) == 3
        assert not any(theme["raised"] for theme in themes)
    else:
        assert sum(map(cost, (*(theme["raised"] for theme in themes), *hidden))) <= 18


class Monkey:
    def __init__(self, table, chance):
        self.table, self.chance, self.cards = table, chance, {table.ann: [], table.bob: []}

    async def command(self, player):
        chance = self.chance
        who = chance.choice([{}, {}, {"character": chance.choice(NAMES)}])
        keys = chance.sample(["name", "themes", "attributes", "skills", "feats", "motives"], 3)
        name, options = chance.choice(
            [
                (
                    "char create",
                    chance.choice(STARTERS) | {k: chance.choice(TEXTS[k]) or "x" for k in keys[:1]},
                ),
                ("char edit", who),
                *[("char undo", who)] * 2,
                ("char delete", who),
                ("char restore", who),
                ("char retire", who),
                ("char history", who),
                ("levelup", who),
                ("pending", {}),
                ("hp", {"change": "-3"} | who),
                ("theme reveal", {"theme": chance.choice(TEXTS["theme"])} | who),
                ("theme apply", {"theme": "A spy", "to": "lying"} | who),
                ("char export", who),
            ]
        )
        answer = await player.slash(name, **options)
        if name == "char export" and answer.files:
            file = (await answer.files[0].read()).replace(b'"Hero"', b'"Super-Hero"')
            return await player.slash("char import", file=("a.json", file), name="Kay")
        return answer

    async def press(self, player, card, label):
        answer = await player.press(card, label)
        if not isinstance(answer, Form):
            return answer
        typed = {key: self.chance.choice(TEXTS[key]) for key in answer.boxes if key in TEXTS}
        return await player.fill(answer, **typed)

    async def tap(self, player):
        """Any button that the player has ever seen, recent ones most."""
        card = self.chance.choice(self.cards[player][-self.chance.choice([2, 10, 1000]) :])
        return await self.press(player, card, self.chance.choice(list(card.buttons)))

    async def edit(self, player):
        own = list(await player.suggestions("char edit", "character")) or NAMES
        builder = await player.slash("char edit", character=self.chance.choice(own))
        sections = [label for label in builder.buttons if label.lower() in TEXTS]
        if not sections:
            return await player.slash("char restore", character=self.chance.choice(NAMES))
        await self.press(player, builder, self.chance.choice(sections))
        finished = await player.press(builder, "Finish")
        if not finished.replaced and self.chance.random() < 0.8:
            await player.press(builder, "Discard")
        return finished

    async def act(self):
        player = self.chance.choice(list(self.cards))
        moves = [self.command, self.edit, self.edit, *[self.tap] * bool(self.cards[player])]
        answer = await self.chance.choice(moves)(player)
        for message in [] if isinstance(answer, Form) else (*answer.followups, answer):
            for viewer, cards in self.cards.items():
                if message.buttons and (viewer is player or not message.private):
                    cards.append(message)
        return player


@pytest.mark.parametrize("seed", range(6))
async def test_random_play_with_no_gm_gains_nothing(table, ann, bob, seed):
    await table.join("Cy").slash("char create", **TULKOTH | {"name": "Victim"})
    for player, starter in zip((ann, bob, bob, ann), STARTERS, strict=True):
        await player.slash("char create", **starter)
    monkey, named_at_first, changes = Monkey(table, Random(seed)), {}, 0

    async def look():
        async with table.database.read() as tx:
            return {row[0]: tuple(row[1:]) for row in await tx.rows(ALL_CHARACTERS)}

    before = await look()
    for step in range(120):
        if step == 60:
            await table.wait(2 * HOUR)
        player, now = await monkey.act(), await look()
        for key, (owner, stored, _) in now.items():
            check_by_the_book(sheet := json.loads(stored))
            first = json.loads(before.get(key, now[key])[1])
            named = named_at_first.setdefault(key, len(first.get("themes", ())))
            assert len(sheet.get("themes", ())) <= named
            assert owner == player.id or now[key] == before[key]
        changes += now != before
        before = now
    assert changes >= 5, "the walk must reach the sheets to prove anything"
