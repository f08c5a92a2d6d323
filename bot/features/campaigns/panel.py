"""The GM's panel. It draws whatever settings a ruleset describes."""

from collections import defaultdict
from collections.abc import Iterator

from bot.core.seat import Outdated
from bot.db.records import Campaign
from bot.features.campaigns import cards, ruleset_settings
from bot.features.campaigns.ruleset_settings import Refit, sharing
from bot.features.characters import batches
from bot.routes import campaigns as routes
from bot.ui import blocks
from bot.ui.cards import BLUE, SUCCESS, Box, Button, Card, Controls, Form, Option, Picker
from bot.ui.markdown import brief, escape, small
from rules.core.settings import Setting
from rules.core.text import listing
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


def is_advanced(rules: str, key: str) -> bool:
    """Most tables choose where characters start, and build them by the book."""
    creation = RULESETS[rules].creation_settings({})
    return key in type(creation).model_fields and key not in creation.ranked_by[:1]


def _group(campaign: Campaign, rules: str, setting: Setting) -> str:
    ruleset = RULESETS[rules]
    if setting.key in ruleset.creation_settings({}).ranked_by[1:]:
        return "From small steps"
    # Milestones that 0.1.0 granted may have left a shared setting uneven.
    values = [
        each.value
        for other in sharing(rules, setting.key)
        for each in _described(campaign, other)
        if each.key == setting.key
    ]
    return f"All of {ruleset.game}" if values[1:] and len(set(values)) == 1 else "This ruleset"


def _setting_lines(campaign: Campaign, rules: str, described: list[Setting]) -> Iterator[str]:
    groups = defaultdict(list)
    for setting in described:
        groups[_group(campaign, rules, setting)].append(setting)
    for title, members in groups.items():
        yield blocks.heading(title)
        yield from (f"{setting.title} **{escape(setting.shown)}**" for setting in members)


def _changed_line(campaign: Campaign, rules: str) -> str | None:
    """So that nothing in force is hidden."""
    creation = campaign.creation_settings(rules)
    changed = creation.changes_from(type(creation)())
    titles = [
        s.title for s in creation.describe() if s.key in changed and is_advanced(rules, s.key)
    ]
    return f"\n{small(f'Changed in Advanced: {listing(titles)}')}" if titles else None


def ruleset_card(campaign: Campaign, rules: str, *, advanced: bool = False) -> Card:
    everything = _described(campaign, rules)
    described = [each for each in everything if is_advanced(rules, each.key) == advanced]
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
    ]
    lines: list[str | None] = [*_setting_lines(campaign, rules, described)]
    if advanced:
        rows.append([Button("Back", routes.ruleset(rules), emoji="◀️"), APPLY])
    else:
        more = Button("Advanced", routes.ruleset(rules, advanced=True))
        rows.append([BACK, more if described != everything else None, APPLY])
        lines.append(_changed_line(campaign, rules))
    return Card(
        f"## ⚙️ {RULESETS[rules].title}{': advanced' if advanced else ''}",
        lines,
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


def _refit_lines(refit: Refit, first: int) -> Iterator[str]:
    for trial in () if first else refit.misfits:
        why = brief(trial.refusal, 300)
        yield f"⛔ **{escape(trial.stored.name)}** does not fit, and stays as is. {why}"
    if refit.ahead and not first:
        names = listing(escape(trial.stored.name) for trial in refit.ahead)
        yield f"⭐ Milestones keep {names} above these settings."
    for trial in batches.batch(refit.fitted, first):
        yield from blocks.gain_lines(*trial.sheets())
    if not any(refit):
        yield "Everyone follows these settings already."


def refit_card(refit: Refit, first: int) -> Card:
    confirm = Button("Confirm", routes.refit(refit.digest), SUCCESS)
    card = Card(
        "## Apply to existing characters\n-# Preview · what milestones gave is kept",
        _refit_lines(refit, first),
        rows=[[confirm if refit.fitted else None, BACK]],
        colour=BLUE,
    )
    return batches.paged(card, refit.fitted, first, routes.refit_preview)
