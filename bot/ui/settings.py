"""The GM's panel. It draws whatever settings a ruleset describes."""

from collections.abc import Iterator

from bot.db.records import Campaign
from bot.services import settings
from bot.services.seat import Outdated
from bot.services.settings import Refit
from bot.ui import blocks, campaigns
from bot.ui.cards import (
    BLUE,
    GREEN,
    SUCCESS,
    Box,
    Button,
    Card,
    Form,
    Option,
    Picker,
    Reply,
    Row,
    open_form,
    route,
    show,
    whisper,
)
from bot.ui.markdown import brief, escape, mention, small
from bot.ui.replies import afterwards
from bot.ui.router import Click, action, view
from rules.core.settings import Setting
from rules.core.sheet import Sheet
from rules.core.text import plural
from rules.registry import RULESETS

ADVICE = "Press a ruleset to change its settings. The list under them chooses which are allowed."
APPLY = Button("Apply to existing characters", route("refit_preview"))
BACK = Button("All settings", route("panel"), emoji="◀️")


def panel_card(campaign: Campaign) -> Card:
    allowed = [
        Option(ruleset.title, rules, ruleset.blurb, rules not in campaign.banned)
        for rules, ruleset in RULESETS.items()
    ]
    needs = campaign.needs_approval
    approval = f"New characters need approval: {'yes' if needs else 'no'}"
    return Card(
        f"## ⚙️ {escape(campaign.name)}\n{ADVICE}",
        campaigns.rules_lines(campaign),
        rows=[
            [Button(o.label, route("ruleset", o.value)) for o in allowed if o.chosen],
            Picker("Allowed rulesets", route("allow"), allowed, len(allowed)),
            [Button(approval, route("approval", not needs))],
            [APPLY, Button("Clear rolled attributes", route("clear_rolls"))],
        ],
        colour=BLUE,
        again=route("panel"),
    )


def _described(campaign: Campaign, rules: str) -> list[Setting]:
    return [setting for group in settings.in_force(campaign, rules) for setting in group.describe()]


def _option(setting: Setting) -> Option:
    if isinstance(setting.value, bool):
        other = "off" if setting.value else "on"
        return Option(f"{setting.title}: turn {other}", f"{setting.key}={other}", setting.help)
    return Option(f"{setting.title}…", setting.key, setting.help)


def _setting_lines(ruleset: type[Sheet], described: list[Setting]) -> Iterator[str]:
    shared = [each for each in described if each.key in ruleset.play_settings.shared]
    stepped = [each for each in described if each.key in ruleset.ranked_by[1:]]
    own = [each for each in described if each not in (*shared, *stepped)]
    groups = {f"All of {ruleset.game}": shared, "This ruleset": own, "From small steps": stepped}
    for title, members in groups.items():
        if members:
            yield blocks.heading(title)
        yield from (f"{setting.title} **{escape(setting.shown)}**" for setting in members)


def ruleset_card(campaign: Campaign, rules: str) -> Card:
    described = _described(campaign, rules)
    rows: list[Row] = [
        Picker(
            setting.title,
            route("choose_setting", rules, n),
            [
                Option(
                    f"{setting.title}: {each}", f"{setting.key}={each}", chosen=each == setting.text
                )
                for each in setting.choices
            ],
        )
        for n, setting in enumerate(described, start=1)
        if setting.choices
    ]
    others = [_option(setting) for setting in described if not setting.choices]
    rows += [Picker("Change a setting…", route("choose_setting", rules, 0), others), [BACK, APPLY]]
    return Card(
        f"## ⚙️ {RULESETS[rules].title}",
        _setting_lines(RULESETS[rules], described),
        foot=small(
            "Characters keep the creation settings they were built under, until you apply these."
        ),
        rows=rows,
        colour=RULESETS[rules].colour,
    )


def _refit_lines(refit: Refit) -> Iterator[str]:
    for character, why in refit.misfits:
        yield f"⛔ **{escape(character.name)}** does not fit, and stays as is. {brief(why, 300)}"
    for character, sheet in refit.fitted:
        yield from blocks.gain_lines(character.sheet, sheet)
    if not (refit.fitted or refit.misfits):
        yield "Everyone follows these settings already."


@view
async def panel(click: Click) -> Card:
    return panel_card(await settings.panel(click.caller))


@view
async def ruleset(click: Click, rules: str) -> Card:
    return ruleset_card(await settings.panel(click.caller), rules)


@view
async def refit_preview(click: Click) -> Card:
    refit = await settings.preview_refit(click.caller)
    confirm = Button("Confirm", route("refit", refit.digest), SUCCESS)
    return Card(
        "## Apply to existing characters\n-# Preview · what milestones gave is kept",
        _refit_lines(refit),
        rows=[[confirm if refit.fitted else None, BACK]],
        colour=BLUE,
        again=route("refit_preview"),
    )


@action(redraw="refit_preview")
async def refit(click: Click, seen: int) -> Reply:
    count = plural(len((await settings.refit(click.caller, seen)).fitted), "character")
    news = f"⚙️ {mention(click.caller.user_id)} applied the campaign's settings to {count}."
    told = Card(f"{news}\n-# /char history shows what changed.", colour=GREEN)
    return show(await afterwards(panel(click)), then=told)


@action(redraw="ruleset")
async def choose_setting(click: Click, rules: str, _picker: int) -> Reply:
    key, _, text = "".join(click.values).partition("=")
    if text:
        return show(ruleset_card(await settings.change(click.caller, rules, key, text), rules))
    described = _described(await settings.panel(click.caller), rules)
    if (setting := next((each for each in described if each.key == key), None)) is None:
        raise Outdated("That setting is gone.")
    box = Box("value", setting.title, setting.text, setting.help, "Leave blank for the standard")
    return open_form(Form(RULESETS[rules].title, route("set_setting", rules, key), [box]))


@action()
async def set_setting(click: Click, rules: str, key: str) -> Reply:
    return show(
        ruleset_card(await settings.change(click.caller, rules, key, click.field("value")), rules)
    )


@action()
async def allow(click: Click) -> Reply:
    return show(panel_card(await settings.allow(click.caller, click.values)))


@action()
async def approval(click: Click, required: bool) -> Reply:
    return show(panel_card(await settings.require_approval(click.caller, required)))


@action()
async def clear_rolls(click: Click) -> Reply:
    cleared = plural(await settings.clear_rolls(click.caller), "unused roll")
    return whisper(Card(f"🎲 Cleared {cleared}."))
