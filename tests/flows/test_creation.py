"""/char create, in one line and through the builder."""

import pytest

from tests.flows.table import TULKOTH, VEX


async def test_a_theme_character_takes_four_interactions(ann):
    picker = await ann.slash("char create")
    assert picker.private
    assert list(picker.buttons)[:4] == ["Themes", "Theme points", "Classical", "SMA"]
    builder = await ann.answer(picker, "Themes", name="Vex", themes="Sly Rogue")
    sheet = (await ann.press(builder, "Finish")).then
    assert ann.interactions == 4
    assert not sheet.private
    assert sheet.text.count("Undetermined +3") == 2


async def test_tulkoth_with_skills_takes_four_too(bob):
    typed = {key: TULKOTH[key] for key in ("name", "attributes", "skills")}
    builder = await bob.answer(await bob.slash("char create"), "SMA", **typed)
    assert "Skill points: 0 of 6 left" in builder
    sheet = (await bob.press(builder, "Finish")).then
    assert bob.interactions == 4
    assert "22/22 HP" in sheet
    assert "Blunt Weapons +2" in sheet


@pytest.mark.parametrize(
    ("rules", "typed", "shown"),
    [
        ("themes", {"themes": "Sly Rogue, ?, ?"}, ["Sly Rogue +3", "Undetermined +3"]),
        ("themes", {"themes": "Agent 47; Agent 47; Agent 47"}, ["Agent 47 +5"]),
        (
            "theme-points",
            {"themes": "Ex-Gladiator 3, Cunning Merchant 3, ? 3"},
            ["Ex-Gladiator +3", "Cunning Merchant +3", "Undetermined +3"],
        ),
        (
            "classical",
            {"attributes": "Strength: 3; wil −2", "abilities": "2 Riding", "motives": "Pride 3"},
            ["STR +3", "WIL −2", "Riding +2", "Pride +3", "66 points"],
        ),
    ],
)
async def test_one_complete_line_is_saved_at_once(ann, rules, typed, shown):
    sheet = await ann.slash("char create", rules=rules, name="Kay", **typed)
    assert not sheet.private
    assert [text for text in shown if text not in sheet] == []


async def test_unspent_theme_points_open_the_builder(ann):
    themes = "Ex-Gladiator 3, Cunning Merchant 2, Rising Politician 1"
    builder = await ann.slash("char create", rules="theme-points", name="Marcus", themes=themes)
    assert builder.private
    assert "8 of 18 left" in builder


async def test_what_was_typed_waits_for_the_rules_to_be_picked(ann):
    picker = await ann.slash("char create", name="Vex", themes="Sly Rogue; ?; ?")
    assert "Sly Rogue +3" in (await ann.press(picker, "Themes")).then


async def test_the_only_allowed_ruleset_is_not_asked_about(gm, ann):
    await gm.pick(await gm.slash("campaign settings"), "Classical")
    assert "attributes" in (await ann.slash("char create")).boxes
    assert "not played" in (await ann.slash("char create", **VEX)).refusal


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ("STR +4", "STR is +4, outside −3 to +3"),
        ("STR 3, AGI 2", "sum to 5"),
        ("STR - 3", "plus or minus"),
        ("Luck 4", "no attribute called “Luck”"),
    ],
)
async def test_a_bad_answer_is_named_and_every_answer_is_kept(bob, attributes, cause):
    builder = await bob.slash("char create", **TULKOTH | {"attributes": attributes})
    assert builder.private
    assert cause in builder
    assert "Blunt Weapons +2" in builder
    assert cause in (await bob.press(builder, "Finish")).refusal
    form = await bob.press(builder, "Attributes")
    assert attributes.replace("+", "").split(",")[0] in form.values["attributes"]
    builder = await bob.fill(form, attributes=TULKOTH["attributes"])
    assert "22/22 HP" in (await bob.press(builder, "Finish")).then


async def test_an_option_that_the_ruleset_lacks_is_not_dropped_in_silence(ann):
    builder = await ann.slash("char create", **VEX, skills="Brawn 1")
    assert builder.private
    assert "Left out: Brawn 1" in builder


async def test_a_draft_its_buttons_and_an_open_form_survive_a_restart(table, bob):
    builder = await bob.slash("char create", rules="sma", name="Tulkoth")
    form = await bob.press(builder, "Attributes")
    await table.restart()
    await bob.fill(form, attributes=TULKOTH["attributes"])
    await table.wait(20 * 60)
    await table.restart()
    assert "STR +3" in await bob.slash("char create")
    assert "22/22 HP" in (await bob.press(builder, "Finish")).then


async def test_finish_pressed_twice_makes_one_character(ann):
    builder = await ann.slash("char create", rules="themes", name="Vex")
    await ann.press(builder, "Finish")
    assert "Vex" in await ann.press(builder, "Finish")
    assert list(await ann.suggestions("char show", "character")) == ["Vex"]


async def test_a_second_name_begins_a_second_draft(ann):
    first = await ann.slash("char create", rules="themes", name="Vex", themes="Sly Rogue")
    second = await ann.slash("char create", rules="themes", name="Kay")
    assert "Sly Rogue" not in second
    assert "Sly Rogue" in (await ann.press(first, "Finish")).then


async def test_a_discarded_draft_is_not_resumed(ann):
    await ann.press(await ann.slash("char create", rules="themes", name="Vex"), "Discard")
    assert "Which rules" in await ann.slash("char create")


@pytest.mark.parametrize("rules", ["themes", "theme-points", "classical", "sma"])
async def test_suggest_gives_a_character_that_can_be_finished(ann, rules):
    builder = await ann.press(await ann.slash("char create", rules=rules, name="Kay"), "Suggest")
    sheet = (await ann.press(builder, "Finish")).then
    assert ("Undetermined" in sheet) == rules.startswith("theme")
    assert "To spend" not in sheet


async def test_attributes_can_be_set_by_taps_alone(bob):
    card = await bob.press(
        await bob.slash("char create", rules="sma", name="Tulkoth"), "Set by taps"
    )
    for rating in ("+1", "+1", "+2", "+3", "−1", "−1", "+1", "−2"):
        card = await bob.press(card, rating)
    assert "Resolve 7" in (await bob.press(card, "Finish")).then


@pytest.mark.parametrize("name", ["Tulkoth", " tulkoth ", "TÜLKOTH"])
async def test_a_taken_name_is_refused(ann, tulkoth, name):
    builder = await ann.slash("char create", **VEX | {"name": name})
    assert "is taken" in builder
    assert "is taken" in (await ann.press(builder, "Finish")).refusal


async def test_a_name_past_the_limit_is_refused_with_the_limit(ann):
    builder = await ann.slash("char create", **VEX | {"name": "x" * 61})
    assert "the limit is 60" in builder
    assert (await ann.press(builder, "About")).values["name"] == "x" * 61


@pytest.mark.parametrize(
    ("character", "reason"),
    [
        (TULKOTH | {"feats": "Tough 2: HP +4"}, "Tough has a bonus"),
        (TULKOTH | {"feats": "Lucky 0"}, "Lucky is free"),
        (VEX | {"motives": "Revenge 4"}, "above +3"),
    ],
)
async def test_some_things_need_the_gm_even_at_creation(gm, ann, character, reason):
    request = await ann.slash("char create", **character)
    assert reason in request
    assert request.pings == {gm.id}
    assert "no character" in (await ann.sheet()).refusal
    assert (await gm.press(request, "Approve")).then.pings == {ann.id}
    assert character["name"] in await ann.sheet()


async def test_a_declined_character_goes_back_to_the_builder(gm, ann):
    await gm.press(await ann.slash("char create", **VEX, motives="Revenge 4"), "Decline")
    builder = await ann.answer(await ann.slash("char create"), "Motives", motives="Revenge 3")
    assert "Sly Rogue" in (await ann.press(builder, "Finish")).then


async def test_a_draft_follows_the_campaigns_rules(gm, ann):
    await gm.set("Themes", "Tier: Super-Hero")
    builder = await ann.slash("char create", rules="themes", name="Vex", themes="Sly Rogue")
    await gm.set("Themes", "Tier: Hero")
    redrawn = await ann.press(builder, "Finish")
    assert "rules have changed" in redrawn.refusal
    assert "Sly Rogue +3" in redrawn
    assert "Sly Rogue +3" in (await ann.press(redrawn, "Finish")).then


async def test_a_player_holds_fifty_characters(ann):
    for n in range(50):
        await ann.slash("char create", **VEX | {"name": f"Vex {n}"})
    assert "50 characters" in (await ann.slash("char create", **VEX)).refusal
    listed = await ann.pages(await ann.slash("char list", player=ann))
    assert all(f"Vex {n}" in listed for n in range(50))


async def test_suggest_leaves_alone_what_is_waiting_to_be_mended(bob):
    typed = "Swords 2, brawn"
    builder = await bob.slash("char create", rules="sma", name="Tul", skills=typed)
    builder = await bob.press(builder, "Suggest")
    assert "STR +2" in builder
    assert "SKILLS" not in builder
    assert (await bob.press(builder, "Skills")).values["skills"] == typed


async def test_two_nameless_drafts_are_both_kept(ann):
    first = await ann.slash("char create", rules="themes", themes="Sly Rogue")
    await ann.slash("char create", rules="themes", themes="Old soldier")
    assert (await ann.press(first, "Themes")).values["themes"] == "Sly Rogue"


async def test_likely_slips_do_not_become_themes(ann):
    assert "its rating?" in await ann.slash("char create", **VEX | {"themes": "Sly Rogue 3; ?; ?"})
    sheet = await ann.slash("char create", **VEX | {"themes": '"Agent 3"; undetermined; ?'})
    assert "Agent 3 +3" in sheet
    assert sheet.text.count("❔") == 2


async def test_an_invisible_name_is_no_name(ann):
    assert "needs a name" in await ann.slash("char create", **VEX | {"name": "\u3164"})
