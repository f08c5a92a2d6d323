"""Every setting, changed through the panel, and what it does to a character."""

import pytest

from rules.registry import RULESETS
from tests.flows.table import TULKOTH, VEX, WIZARD

SMA = "Saturday Morning Adventure"
ODA = {"rules": "classical", "name": "Oda", "attributes": "STR 3, WIL -3"}
MARCUS = {"rules": "theme-points", "name": "Marcus", "themes": "Ex-Gladiator 3, ? 2"}
THREE_THREES = TULKOTH | {"attributes": "STR 3, END 3, SIZ 3, CHA -3, WIL -2"}

# The ruleset, the setting and its new value, a character, and what is then said of them.
EFFECTS = [
    ("Themes", "Tier: Competent", None, VEX | {"themes": "Spy; ?"}, "Spy +2"),
    ("Themes", "Number of Themes", "4", VEX | {"themes": "a; b; c; Old spy"}, "Old spy +3\n"),
    ("Themes", "Theme rating", "5", VEX, "Sly Rogue +5"),
    ("Themes", "Repeats", None, VEX | {"themes": "Spy; Spy; ?"}, "cannot be taken twice"),
    ("Themes", "Most undetermined Themes", "1", VEX, "At most 1 Theme may start undetermined"),
    ("Themes", "Extra slots", "1", VEX | {"themes": "a; b; c; Old spy"}, "Old spy +3\n"),
    ("Themes", "Raises", "2", VEX, "2 theme raises"),
    ("Theme points", "Custom pool", "30", MARCUS, "21 of 30 left"),
    ("Theme points", "Straight Numbers", None, MARCUS, "13 of 18 left"),
    ("Theme points", "Most undetermined Themes", "0", MARCUS, "At most 0 Themes"),
    ("Classical", "Tier: Super-Hero", None, ODA, "210 points"),
    ("Classical", "Extra points", "5", ODA, "77 points"),
    ("Classical", "Rating limit", "2", ODA, "STR is +3, outside −2 to +2"),
    ("Classical", "Refund cap", "2", ODA, "68 points"),
    (
        "Classical",
        "Attribute list",
        "Body, Mind",
        ODA | {"attributes": "body 2"},
        "Body +2 · Mind 0",
    ),
    (SMA, "Starting level", "3", TULKOTH, "44/44 HP"),
    (SMA, "At most two at +3", None, THREE_THREES, "At most two attributes"),
    (SMA, "Positives sum to at most 8", None, THREE_THREES, "sum to 9"),
    (SMA, "Theme slots", "1", TULKOTH, "Undetermined +1"),
    (SMA, "Extra slots", "1", TULKOTH, "Undetermined +1"),
]
TESTED_APART = {"Default fit", "Rolled attributes", "Checklist gains", "Dice", "Example ladders"}
TESTED_APART |= {"Genre", "Second chance"}


def says(answer, text):
    """A line that ends in a newline is the end of a sheet that was saved."""
    return text in f"{answer.text}\n" and not (text.endswith("\n") and answer.private)


@pytest.mark.parametrize(("ruleset", "setting", "value", "character", "effect"), EFFECTS)
async def test_a_setting_has_its_effect(table, gm, ann, ruleset, setting, value, character, effect):
    assert not says(await table.another_server().ann.slash("char create", **character), effect)
    await gm.set(ruleset, setting, value)
    assert says(await ann.slash("char create", **character), effect)


def test_no_setting_goes_untested():
    groups = [g for r in RULESETS.values() for g in (r.creation_settings({}), r.play_settings())]
    titles = {setting.title for group in groups for setting in group.describe()}
    assert titles == TESTED_APART | {setting.split(":")[0] for _, setting, *_ in EFFECTS}


async def test_checklist_gains(gm, bob):
    await gm.set(SMA, "Checklist gains")
    await bob.slash("char create", **TULKOTH)
    milestone = await gm.level_up()
    assert "Max MP 14 → 19" in milestone
    assert "Skill points left 0 → 5" in milestone


async def test_sma_themes_are_revealed_and_add_their_rating_once(table, gm, bob):
    await gm.set(SMA, "Theme slots", "1")
    await gm.set(SMA, "Theme rating", "2")
    await bob.slash("char create", **TULKOTH)
    revealed = await gm.press(await bob.slash("theme reveal", theme=WIZARD), "Approve")
    table.dice.will_show(10)
    assert "\n12\n" in await bob.press(revealed, "Roll it")


async def test_play_settings_apply_at_once(table, gm, ann, bob, vex, tulkoth):
    await gm.set("Classical", "Default fit: barely")
    await gm.set(SMA, "Dice", "2d10")
    table.dice.will_show(1, 4, 5)
    assert "\n4\n" in await ann.slash("roll", what="Sly Rogue")
    assert "9 on 2d10 (4, 5)" in await bob.slash("roll", what="STR")


async def test_example_ladders_can_be_turned_off(gm, bob, tulkoth):
    assert "Ladder" in (await bob.slash("char edit")).buttons
    await gm.set(SMA, "Example ladders")
    assert "Ladder" not in (await bob.slash("char edit")).buttons


async def rolled(player):
    builder = await player.slash("char create", rules="sma", name="Dice")
    return builder, (await player.press(builder, "Attributes")).help["attributes"]


async def test_a_roll_of_attributes_is_kept_until_it_is_used(table, gm, bob):
    await gm.set(SMA, "Rolled attributes")
    table.dice.will_show(*[1] * 24)
    builder, first = await rolled(bob)
    assert first.count("−3") == 8
    await bob.press(builder, "Discard")
    builder, second = await rolled(bob)
    assert second == first

    await bob.press(await bob.press(builder, "Suggest"), "Finish")
    await bob.press(await bob.slash("char delete"), "Delete")
    assert (await rolled(bob))[1] == first

    await gm.press(await gm.slash("campaign settings"), "Clear rolled attributes")
    table.dice.will_show(*[2] * 24)
    assert (await rolled(bob))[1].endswith("0 0 0 0 0 0 0 0")


async def test_new_characters_can_need_approval(gm, ann):
    await gm.press(await gm.slash("campaign settings"), "New characters need approval: no")
    request = await ann.slash("char create", **VEX)
    assert "Vex" not in await ann.slash("party")
    await gm.press(request, "Approve")
    assert "Vex" in await ann.slash("party")


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("Starting level", "101", "100"),
        ("Starting level", "three", "whole number"),
        ("Dice", "7", "dice"),
    ],
)
async def test_a_bad_value_is_refused_by_name(gm, setting, value, cause):
    refusal = (await gm.set(SMA, setting, value)).refusal
    assert setting in refusal
    assert cause in refusal


async def test_characters_keep_their_settings_until_the_gm_applies_new_ones(gm, ann, bob):
    await ann.slash("char create", **ODA | {"attributes": "STR 3"})
    await bob.slash("char create", **ODA | {"name": "Big", "attributes": "STR 6, DEX 6"})
    panel = await gm.set("Classical", "Custom pool", "30")
    assert "66 points" in await ann.sheet()

    preview = await gm.press(panel, "Apply to existing characters")
    assert "Big does not fit" in preview
    assert "42 spent of 30" in preview
    assert "Points left 66 → 24" in preview
    assert "1 character" in (await gm.press(preview, "Confirm")).public
    assert "24 points" in await ann.sheet()
    assert "30 points" in await bob.sheet()
    await gm.set("Classical", "Custom pool", "31")
    assert "changed since" in (await gm.press(preview, "Confirm")).refusal


async def test_applying_settings_keeps_what_milestones_gave(gm, bob, tulkoth):
    await gm.level_up(character="Tulkoth")
    panel = await gm.set(SMA, "Theme slots", "1")
    await gm.press(await gm.press(panel, "Apply to existing characters"), "Confirm")
    sheet = await bob.sheet()
    assert "Level 2" in sheet
    assert "Undetermined +1" in sheet


async def test_applying_settings_raises_those_who_have_had_a_milestone_too(
    gm, ann, bob, vex, tulkoth
):
    await gm.level_up()
    await gm.set("Themes", "Tier: Super-Hero")
    panel = await gm.set(SMA, "Starting level", "5")
    await gm.press(await gm.press(panel, "Apply to existing characters"), "Confirm")
    assert "Level 5" in await bob.sheet()
    assert "Sly Rogue +5" in await ann.sheet()


async def test_a_character_who_waited_for_approval_joins_where_the_party_is(gm, ann, bob):
    await bob.slash("char create", **VEX | {"name": "Kay"})
    await gm.press(await gm.slash("campaign settings"), "New characters need approval: no")
    request = await ann.slash("char create", **VEX)
    await gm.level_up()
    assert "Sly Rogue +4" in await gm.press(request, "Approve")


async def apply(gm, ruleset, setting, value=None):
    return await gm.press(await gm.set(ruleset, setting, value), "Apply to existing characters")


async def test_apply_lowers_what_it_raised_and_keeps_what_milestones_gave(gm, bob, tulkoth):
    await gm.level_up()
    await gm.press(await apply(gm, SMA, "Starting level", "9"), "Confirm")
    await gm.level_up()
    assert "Level 10" in await bob.sheet()
    await gm.press(await apply(gm, SMA, "Starting level", "6"), "Confirm")
    assert "Level 6" in await bob.sheet()
    await gm.press(await apply(gm, SMA, "Starting level", "1"), "Confirm")
    assert "Level 3" in await bob.sheet()

    preview = await apply(gm, SMA, "Starting level", "2")
    assert "Milestones keep Tulkoth above these settings" in preview
    assert "Everyone follows" not in preview
    assert "Confirm" not in preview.buttons


async def test_apply_lowers_a_tier_that_it_raised(gm, ann, vex):
    await gm.level_up()
    await gm.press(await apply(gm, "Themes", "Tier: Super-Hero"), "Confirm")
    await gm.press(await apply(gm, "Themes", "Tier: Bold"), "Confirm")
    assert "Sly Rogue +4" in await ann.sheet()


async def test_rare_settings_are_behind_advanced_and_named_once_changed(gm):
    page = await gm.press(await gm.slash("campaign settings"), "Classical")
    assert "Tier Hero" in page
    assert "Refund cap" not in repr(page)
    advanced = await gm.answer(await gm.press(page, "Advanced"), "Refund cap…", value="4")
    assert "Refund cap 4" in advanced
    assert "Changed in Advanced: Refund cap" in await gm.press(advanced, "Back")
