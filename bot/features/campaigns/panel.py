"""The GM's panel. It draws whatever settings a ruleset describes."""

from collections.abc import Iterator

from bot.core.seat import Outdated
from bot.db.records import Campaign
from bot.features.campaigns import cards, ruleset_settings
from bot.features.campaigns.ruleset_settings import Refit
from bot.routes import campaigns as routes
from bot.ui import blocks
from bot.ui.cards import BLUE, SUCCESS, Box, Button, Card, Controls, Form, Option, Picker
from bot.ui.markdown import brief, escape, small
from rules.core.ruleset import Ruleset
from rules.core.settings import Setting
from rules.registry import RULESETS

ADVICE = "Press a ruleset to change its settings. The list under them chooses which are allowed."
APPLY = Button("Apply to existing characters", routes.refit_preview())
BACK = Button("All settings", routes.panel(), emoji="◀️")


def panel_card(campaign: Campaign) -> Card:
    allowed = [
        Option(ruleset.title, rules, ruleset.blurb, rules not in campaign.banned)
        for rules, ruleset in RULESETS.items()
    ]
    needs = campaign.needs_approval
    approval = f"New characters need approval: {'yes' if needs else 'no'}"
    return Card(
        f"## ⚙️ {escape(campaign.name)}\n{ADVICE}",
        cards.rules_lines(campaign),
        rows=[
            [Button(o.label, routes.ruleset(str(o.value))) for o in allowed if o.selected],
            Picker("Allowed rulesets", routes.allow(), allowed, len(allowed)),
            [Button(approval, routes.approval(not needs))],
            [APPLY, Button("Clear rolled attributes", routes.clear_rolls())],
        ],
        colour=BLUE,
        page_route=routes.panel(),
    )


def _described(campaign: Campaign, rules: str) -> list[Setting]:
    return [
        setting
        for group in ruleset_settings.in_force(campaign, rules)
        for setting in group.describe()
    ]


def _switch(setting: Setting) -> Option:
    other = "off" if setting.value else "on"
    return Option(f"{setting.title}: turn {other}", f"{setting.key}={other}", setting.help)


def _setting_lines(ruleset: Ruleset, described: list[Setting]) -> Iterator[str]:
    shared = [each for each in described if each.key in ruleset.play_settings.shared]
    stepped = [
        each for each in described if each.key in ruleset.creation_settings({}).ranked_by[1:]
    ]
    own = [each for each in described if each not in (*shared, *stepped)]
    groups = {f"All of {ruleset.game}": shared, "This ruleset": own, "From small steps": stepped}
    for title, members in groups.items():
        if members:
            yield blocks.heading(title)
        yield from (f"{setting.title} **{escape(setting.shown)}**" for setting in members)


def ruleset_card(campaign: Campaign, rules: str) -> Card:
    described = _described(campaign, rules)
    rows: list[Controls] = [
        Picker(
            setting.title,
            routes.choose_setting(rules, n),
            [
                Option(
                    f"{setting.title}: {each}",
                    f"{setting.key}={each}",
                    selected=each == setting.text,
                )
                for each in setting.choices
            ],
        )
        for n, setting in enumerate(described, start=1)
        if setting.choices
    ]
    switches = [setting for setting in described if isinstance(setting.value, bool)]
    rows += [
        Picker("Turn on or off…", routes.choose_setting(rules, 0), list(map(_switch, switches))),
        # Buttons, because a picker whose form is cancelled stays stuck on that choice.
        [
            Button(f"{setting.title}…", routes.setting_form(rules, setting.key))
            for setting in described
            if not (setting.choices or setting in switches)
        ],
        [BACK, APPLY],
    ]
    return Card(
        f"## ⚙️ {RULESETS[rules].title}",
        _setting_lines(RULESETS[rules], described),
        foot=small(
            "Characters keep the creation settings they were built under, until you apply these."
        ),
        rows=rows,
        colour=RULESETS[rules].colour,
    )


def setting_form(campaign: Campaign, rules: str, key: str) -> Form:
    for setting in _described(campaign, rules):
        if setting.key == key:
            advice = "Leave blank for the standard"
            box = Box("value", setting.title, setting.text, setting.help, advice)
            return Form(RULESETS[rules].title, routes.set_setting(rules, key), [box])
    raise Outdated("That setting is gone.")


def _refit_lines(refit: Refit) -> Iterator[str]:
    for character, why in refit.misfits:
        yield f"⛔ **{escape(character.name)}** does not fit, and stays as is. {brief(why, 300)}"
    for character, sheet in refit.fitted:
        yield from blocks.gain_lines(character.sheet, sheet)
    if not (refit.fitted or refit.misfits):
        yield "Everyone follows these settings already."


def refit_card(refit: Refit) -> Card:
    confirm = Button("Confirm", routes.refit(refit.digest), SUCCESS)
    return Card(
        "## Apply to existing characters\n-# Preview · what milestones gave is kept",
        _refit_lines(refit),
        rows=[[confirm if refit.fitted else None, BACK]],
        colour=BLUE,
        page_route=routes.refit_preview(),
    )
