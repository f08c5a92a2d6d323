import pytest

from rules.registry import RULESETS
from tests.rules.sheets import Stored, refused, tulkoth


def defaults(rules):
    return RULESETS[rules].creation_settings({})


@pytest.mark.parametrize(
    ("rules", "key", "text", "value"),
    [
        ("classical", "tier", "Great Hero", "Great Hero"),
        ("classical", "pool", " 50 ", 50),
        ("classical", "pool", "", None),
        ("classical", "refund_cap", "none", None),
        ("classical", "refund_cap", "0", 0),
        ("classical", "straight_numbers", "on", True),
        ("classical", "attributes", "Body, Mind", ("Body", "Mind")),
        ("themes", "most_undetermined", "None", 0),
        ("themes", "most_undetermined", "all", None),
        ("sma", "level", "default", 1),
    ],
)
def test_a_setting_is_changed_by_typing(rules, key, text, value):
    assert getattr(defaults(rules).change(key, text), key) == value


@pytest.mark.parametrize(
    ("settings", "key", "text", "saying"),
    [
        (
            defaults("sma"),
            "level",
            "101",
            "Starting level: Give a whole number from 1 to 100, not “101”",
        ),
        (defaults("classical"), "pool", "lots", "Custom pool: Give a whole number from 0 to 9,999"),
        (defaults("themes"), "repeats", "maybe", "Repeats: Give on or off"),
        (defaults("themes"), "tier", "God", "Tier: Give Bold Adventurer, .* or Super-Hero"),
        (defaults("classical"), "rating_limit", "none", "Rating limit"),
        (defaults("classical"), "attributes", ",".join("ABCDEFGHIJKLM"), "12"),
        (defaults("classical"), "attributes", "Body, body", "twice"),
        (RULESETS["sma"].play_settings(), "dice", "7", "Name some dice"),
        (RULESETS["sma"].play_settings(), "dice", "200d6", "100 dice"),
    ],
)
def test_a_bad_setting_is_refused_by_its_title(settings, key, text, saying):
    with refused(saying):
        settings.change(key, text)


@pytest.mark.parametrize("rules", RULESETS)
def test_every_setting_reads_back_as_it_is_shown(rules):
    creation = RULESETS[rules].creation_settings({"attributes": ["Wit, sharp", "Body"]})
    for settings in (creation, RULESETS[rules].play_settings()):
        for setting in settings.describe():
            assert settings.change(setting.key, setting.text) == settings


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"rules": "chess"}, "rules"),
        ({"version": 2}, "version: A newer release"),
        ({"skills": {"Brawn": "lots"}}, "skills.Brawn"),
        ({"name": "x" * 61}, "name"),
        ({"owner": 1}, "owner"),
    ],
)
def test_a_malformed_sheet_is_refused_by_its_field(changes, saying):
    with refused(saying):
        Stored.parse({"sheet": tulkoth().as_json() | changes})


def test_an_illegal_sheet_still_loads_and_says_what_is_wrong():
    sheet = Stored.parse({"sheet": tulkoth().as_json() | {"attributes": {"STR": 9}}}).sheet
    with refused(r"STR is \+9"):
        sheet.legal()


def test_a_blank_setting_shows_what_then_applies():
    pool = next(setting for setting in defaults("classical").describe() if setting.key == "pool")
    assert (pool.shown, pool.help) == ("by tier", "Points to spend. Standard: by tier.")
    shown = {setting.key: setting.shown for setting in defaults("themes").describe()}
    assert (shown["most_undetermined"], shown["rating"], shown["raises"]) == ("all", "by tier", "0")
