"""What the buttons of a campaign's card and of the GM's panel do."""

from bot.db.records import RESTORABLE_DAYS
from bot.features.campaigns import cards, panel, ruleset_settings, service
from bot.features.characters import kept_rolls
from bot.routes import campaigns as routes
from bot.ui.cards import GREEN, Card, Reply, open_form, post, replace, show, whisper
from bot.ui.markdown import escape, mention
from bot.ui.replies import drawn_after_commit
from bot.ui.router import Click, draws, handles
from rules.core.text import plural


@draws(routes.campaign)
async def campaign(click: Click) -> Card:
    return cards.card(await service.show(click.caller))


@handles(routes.bind_here)
async def bind_here(click: Click, campaign_id: int) -> Reply:
    caller = click.caller
    overview = await service.bind(caller, campaign_id, caller.parent_id or caller.channel_id)
    return replace(cards.card(overview, f"Bound by {mention(caller.user_id)}"))


@handles(routes.delete_campaign)
async def delete_campaign(click: Click, campaign_id: int) -> Reply:
    deleted = await service.delete(click.caller, campaign_id, click.field("name"))
    return post(
        Card(
            f"🗑️ {mention(click.caller.user_id)} deleted the campaign **{escape(deleted.name)}**.\n"
            f"-# /campaign restore brings it back, whole, for {RESTORABLE_DAYS} days."
        )
    )


@draws(routes.panel)
async def all_settings(click: Click) -> Card:
    return panel.panel_card(await ruleset_settings.panel(click.caller))


@draws(routes.ruleset)
async def ruleset(click: Click, rules: str, advanced: bool = False) -> Card:
    return panel.ruleset_card(await ruleset_settings.panel(click.caller), rules, advanced=advanced)


@draws(routes.refit_preview)
async def refit_preview(click: Click, first: int = 0) -> Card:
    return panel.refit_card(await ruleset_settings.preview_refit(click.caller), first)


@handles(routes.refit)
async def refit(click: Click, seen: int) -> Reply:
    count = plural(await ruleset_settings.refit(click.caller, seen), "character")
    news = f"⚙️ {mention(click.caller.user_id)} applied the campaign's settings to {count}."
    told = Card(f"{news}\n-# /char history shows what changed.", colour=GREEN)
    return show(await drawn_after_commit(all_settings(click)), public_followup=told)


async def _change(click: Click, rules: str, key: str, text: str) -> Reply:
    changed = await ruleset_settings.change(click.caller, rules, key, text)
    return show(panel.ruleset_card(changed, rules, advanced=panel.is_advanced(rules, key)))


@handles(routes.choose_setting)
async def choose_setting(click: Click, rules: str, picker: int) -> Reply:
    key, _, text = "".join(click.values).partition("=")
    if not text:
        return await setting_form(click, rules, key)
    return await _change(click, rules, key, text)


@handles(routes.setting_form)
async def setting_form(click: Click, rules: str, key: str) -> Reply:
    return open_form(panel.setting_form(await ruleset_settings.panel(click.caller), rules, key))


@handles(routes.set_setting)
async def set_setting(click: Click, rules: str, key: str) -> Reply:
    return await _change(click, rules, key, click.field("value"))


@handles(routes.allow)
async def allow(click: Click) -> Reply:
    return show(panel.panel_card(await ruleset_settings.allow(click.caller, click.values)))


@handles(routes.approval)
async def approval(click: Click, required: bool) -> Reply:
    return show(panel.panel_card(await ruleset_settings.require_approval(click.caller, required)))


@handles(routes.clear_rolls)
async def clear_rolls(click: Click) -> Reply:
    cleared = plural(await kept_rolls.clear_unused(click.caller), "unused roll")
    return whisper(Card(f"🎲 Cleared {cleared}."))
