"""A campaign at a glance, and the announcements of its changes."""

from collections.abc import Iterator

from bot.db.records import RESTORABLE_DAYS, Campaign
from bot.services import campaigns, settings
from bot.services.campaigns import Overview
from bot.services.seat import Caller, allowed_rulesets
from bot.ui.blocks import heading
from bot.ui.cards import BLUE, PRIMARY, Box, Button, Card, Form, Pings, Reply, post, replace, route
from bot.ui.markdown import brief, escape, mention, small
from bot.ui.router import Click, action, view


def gm_line(campaign: Campaign) -> str:
    named = str(Pings(campaign.gm_users, campaign.gm_roles))
    return named or "Everyone with Manage Server, until one is named with /campaign gm."


def rules_lines(campaign: Campaign) -> Iterator[str]:
    """Each ruleset with where it starts, and whatever else is not standard."""
    for rules, ruleset in allowed_rulesets(campaign).items():
        in_force = settings.in_force(campaign, rules)
        yield f"**{ruleset.title}** · {ruleset.parse({'settings': in_force[0]}).rank()}"
        for group in in_force:
            changed = group.changes_from(type(group)())
            for setting in group.describe():
                if setting.key in changed and setting.key not in ruleset.ranked_by[:1]:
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
    button = None if news else Button("Settings", route("panel"), emoji="⚙️")
    warning = ""
    if not (campaign.is_default or overview.channels):
        button = Button("Play it in this channel", route("bind_here", campaign.id), PRIMARY)
        warning = "**Commands in this channel still go to its old campaign.**"
    return Card(
        f"## {escape(campaign.name)}\n{small(news)}" if news else f"## {escape(campaign.name)}",
        _lines(overview),
        foot=warning,
        rows=[[button]],
        colour=BLUE,
        again="" if news else route("campaign"),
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
    return Form(f"Delete {campaign.name}?", route("delete_campaign", campaign.id), [box])


@view
async def campaign(click: Click) -> Card:
    return card(await campaigns.show(click.caller))


@action()
async def bind_here(click: Click, campaign_id: int) -> Reply:
    caller = click.caller
    overview = await campaigns.bind(caller, campaign_id, caller.parent_id or caller.channel_id)
    return replace(card(overview, f"Bound by {mention(caller.user_id)}"))


@action()
async def delete_campaign(click: Click, campaign_id: int) -> Reply:
    deleted = await campaigns.delete(click.caller, campaign_id, click.field("name"))
    return post(
        Card(
            f"🗑️ {mention(click.caller.user_id)} deleted the campaign **{escape(deleted.name)}**.\n"
            f"-# /campaign restore brings it back, whole, for {RESTORABLE_DAYS} days."
        )
    )
