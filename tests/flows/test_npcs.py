"""An NPC is free of budgets, and its numbers never reach a player."""

import re

import pytest

OGRE = {"rules": "sma", "name": "Ogre", "attributes": "STR 27, END 30", "abilities": "Stomp 13"}
DUKE = {"rules": "themes", "name": "Duke", "themes": "Secret vampire +17; ?"}


@pytest.fixture
async def npcs(gm):
    return [await gm.slash("char create", **npc, npc=True) for npc in (OGRE, DUKE)]


def numbers(text):
    return set(map(int, re.findall(r"\d+", re.sub(r"<.*?>", "", text))))


async def test_an_npc_is_private_and_nobodys_active_character(gm, ann, npcs):
    ogre, duke = npcs
    assert "76/76 HP" in ogre
    assert "Secret vampire +17" in duke
    assert ogre.public == duke.public == (await gm.sheet("Ogre")).public == ""
    assert "no character" in (await gm.sheet()).refusal
    assert "not your own" in (await gm.slash("char use", character="Ogre")).refusal
    assert "Only a GM" in (await ann.slash("char create", **OGRE, npc=True)).refusal


@pytest.mark.parametrize(
    "command", ["char show", "char history", "char export", "char edit", "rest"]
)
async def test_a_player_cannot_open_one(ann, npcs, command):
    assert "Only a GM" in (await ann.slash(command, character="Ogre")).refusal


async def test_players_are_offered_nothing_about_one(gm, ann, bob, npcs, vex, tulkoth):
    for command, option in (("char show", "character"), ("hp", "character"), ("roll", "against")):
        assert "Ogre" in await gm.suggestions(command, option, "Ogre")
        assert await ann.suggestions(command, option, "Ogre") == {}
    assert await ann.suggestions("roll", "against", "Duke") == {}
    assert await ann.suggestions("roll", "what", "S", character="Duke") == {}
    assert await bob.suggestions("use", "ability", "", character="Ogre") == {}
    assert "Ogre" not in (await ann.slash("char list")).text + (await gm.slash("party")).text
    assert "Ogre" not in (await ann.sheet("Ogr")).refusal
    assert "vampire" not in (await ann.slash("roll", what="Sly", against="Duke's secret")).refusal


async def test_a_roll_against_one_hides_its_number_and_the_odds(
    table, ann, bob, npcs, vex, tulkoth
):
    table.dice.will_show(5, 5)
    attack = await bob.slash("roll", what="STR", against="Ogre")
    assert "8 · Failure" in attack
    assert numbers(attack.text) == {8, 5, 20, 3}
    contest = await ann.slash("roll", what="Sly Rogue", against="Duke")
    assert "Spectacular failure" in contest
    assert numbers(contest.text.replace("d12", "")) == {9, 3}
    assert "vampire" not in contest
    assert (
        "in the open" in (await bob.slash("roll", what="STR", against="Ogre", private=True)).refusal
    )


async def test_what_one_does_in_public_carries_no_numbers(gm, ann, npcs, vex, tulkoth):
    answers = [
        await gm.slash("roll", what="STR", against="Tulkoth", character="Ogre"),
        await gm.slash("roll", what="Secret vampire", character="Duke"),
        await gm.slash("use", ability="Stomp", character="Ogre"),
        await gm.slash("hp", change="=3", character="Ogre"),
        await gm.slash("mp", change="-3", character="Ogre"),
        await gm.slash("init add", name="Ogre"),
        await gm.slash("init add", name="Rat", hp=41, guard=43),
        await gm.slash("checks", count=2, character="Duke"),
        await gm.edit("Level", "Ogre", level="7"),
        await gm.slash("char undo", character="Ogre"),
        await gm.press(await gm.slash("levelup", character="Ogre"), "Confirm"),
        await gm.pick(await gm.sheet("Ogre"), "STR"),
        reveal := await gm.slash("theme reveal", theme="Lost king", character="Duke"),
        await gm.press(reveal.then, "Roll it"),
    ]
    public = "\n".join(answer.public for answer in answers)
    assert "Ogre is bloodied" in public
    assert "Lost king" in public
    assert numbers(public) == {22}, "Tulkoth's HP, in the turn order"
    assert "vampire" not in public


async def test_options_that_hold_secrets_are_answered_privately(gm, npcs):
    """Discord shows everyone the options of a command that was answered in public."""
    for answer in (
        await gm.slash("init add", name="Rat", hp=41),
        await gm.slash("hp", change="=30", character="Rat"),
        await gm.slash("contest start", what="Secret vampire", against="3", character="Duke"),
    ):
        assert answer.private


async def test_a_contest_with_one_shows_checks_alone(table, gm, ann, npcs, vex):
    card = await ann.slash("contest start", what="Sly Rogue", against="Duke")
    assert card.pings == {gm.id}
    card = await gm.answer(card, "Accept", fit=["barely"])
    table.dice.will_show(12)
    card = await ann.press(card, "Roll")
    assert "Simple failure" in card
    assert numbers(card.public) == {1, 9, 3}
    card = await ann.press(card, "Accept defeat")
    assert numbers(card.public) == {1, 9, 3, 7}, (
        "Effect and checks, Vex's own numbers, the 7 to reach"
    )
    assert "vampire" not in card.public


async def test_a_player_may_wound_a_foe_but_not_learn_its_hit_points(gm, bob, tulkoth):
    await gm.slash("init add", name="Rat", hp=41)
    assert numbers((await bob.slash("hp", change="-100", character="Rat")).text) == {100}
    assert "Only a GM" in (await bob.slash("hp", change="=1", character="Rat")).refusal


async def test_an_npcs_builder_stays_an_npcs(gm):
    picker = await gm.slash("char create", npc=True)
    await gm.slash("char create")
    builder = await gm.answer(picker, "Themes", name="Duke", themes="Secret vampire")
    assert (await gm.press(builder, "Finish")).public == ""


async def test_a_secret_theme_named_as_a_defence_is_answered_privately(gm, npcs, vex):
    roll = await gm.slash("roll", what="Sly", against="Duke's Secret vampire", character="Vex")
    assert roll.private
    assert "against Duke" in roll.public
    assert "vampire" not in roll.public


async def test_in_the_turn_order_an_npc_is_fought_like_a_foe(gm, bob, npcs, tulkoth):
    assert "Only a GM" in (await bob.slash("hp", change="-7", character="Ogre")).refusal
    await gm.slash("init add", name="Ogre")
    assert "Ogre" in await bob.suggestions("roll", "against", "Og")
    assert numbers((await bob.slash("hp", change="-7", character="Ogre")).text) == {7}
    assert (await bob.slash("hp", change="=7", character="Ogre")).refusal
    assert "69/76 HP" in await gm.sheet("Ogre")


async def test_an_npc_reveals_at_any_rating_with_or_without_a_slot(gm, npcs):
    for theme in ("Your father", "Lost king"):
        await gm.slash("theme reveal", theme=theme, rating=8, character="Duke")
    assert "Your father +8 ✨\nLost king +8 ✨" in await gm.sheet("Duke")
