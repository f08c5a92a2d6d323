"""A campaign at a glance, and the announcements of its changes."""

from collections.abc import Iterator

from bot.core.caller import Caller
from bot.core.seat import allowed_rulesets
from bot.db.records import RESTORABLE_DAYS, Campaign
from bot.features.campaigns import ruleset_settings
from bot.features.campaigns.service import MOST_GMS, Overview
from bot.routes import campaigns as routes
from bot.ui.blocks import heading
from bot.ui.cards import BLUE, PRIMARY, Box, Button, Card, Form, Pings
from bot.ui.markdown import brief, escape, mention, small
from rules import registry
from rules.core.text import listing


def gm_line(campaign: Campaign) -> str:
    named = listing(Pings(campaign.gm_users, campaign.gm_roles).mentions(), most=MOST_GMS)
    return named or "Everyone with Manage Server, until one is named with /campaign gm."


def rules_lines(campaign: Campaign) -> Iterator[str]:
    """Each ruleset with where it starts, and whatever else is not standard."""
    for rules, ruleset in allowed_rulesets(campaign).items():
        in_force = ruleset_settings.in_force(campaign, rules)
        rank = registry.display(ruleset.new_sheet(in_force[0])).rank()
        yield f"**{ruleset.title}** · {rank}"
        for group in in_force:
            changed = group.changes_from(type(group)())
            for setting in group.describe():
                if setting.key in changed and setting.key not in group.ranked_by[:1]:
                    yield f"-# ↳ {setting.title}: {brief(setting.shown, 400)}"


def _lines(overview: Overview) -> Iterator[str]:
    campaign = overview.campaign
    yield from (heading("Run by"), gm_line(campaign), heading("Channels"))
    yield from (f"<#{channel}>" for channel in overview.channels)
    if campaign.is_default:
        yield "Every channel that no other campaign is bound to."
    elif not overview.channels:
        yield "None yet. Give it one with /campaign bind."
    yield heading("Rules")
    yield from rules_lines(campaign)
    if campaign.needs_approval:
        yield "New characters need the GM's approval."
    if overview.others:
        yield heading("Also on this server")
        yield from map(escape, overview.others)


def card(overview: Overview, news: str = "") -> Card:
    campaign = overview.campaign
    button = None if news else Button("Settings", routes.panel(), emoji="⚙️")
    warning = ""
    if not (campaign.is_default or overview.channels):
        button = Button("Play it in this channel", routes.bind_here(campaign.id), PRIMARY)
        warning = "**Commands in this channel still go to its old campaign.**"
    return Card(
        f"## {escape(campaign.name)}\n{small(news)}" if news else f"## {escape(campaign.name)}",
        _lines(overview),
        foot=warning,
        rows=[[button]],
        colour=BLUE,
        page_route=None if news else routes.campaign(),
    )


def gms_card(campaign: Campaign, by: Caller, *, unpingable: bool) -> Card:
    advice = "⚠️ That role cannot be pinged. Let anyone mention it, or name users instead."
    outsider = "" if by.is_gm_of(campaign) else ", who is not one of them"
    return Card(
        f"### 🎬 {escape(campaign.name)} is now run by",
        [
            gm_line(campaign),
            advice if unpingable else None,
            small(f"Changed by {mention(by.user_id)}{outsider}"),
        ],
        colour=BLUE,
    )


def delete_form(campaign: Campaign) -> Form:
    advice = f"Its characters go with it. /campaign restore works for {RESTORABLE_DAYS} days."
    box = Box("name", "Type its name to delete it", "", advice, campaign.name, required=True)
    return Form(f"Delete {campaign.name}?", routes.delete_campaign(campaign.id), [box])
