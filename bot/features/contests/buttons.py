"""What a contest's buttons do."""

from bot.features.contests import cards, service
from bot.routes import contests as routes
from bot.ui.cards import Card, Reply, open_form, replace
from bot.ui.router import Click, draws, handles
from rules.core.rolls import Fit


@draws(routes.contest)
async def contest(click: Click, contest_id: int) -> Card:
    return cards.card(await service.show(click.caller, contest_id))


@handles(routes.roll)
async def roll(click: Click, contest_id: int, rolls_seen: int) -> Reply:
    return cards.moved_on(await service.roll(click.caller, contest_id, rolls_seen), click.caller)


@handles(routes.approach_form)
async def approach_form(click: Click, contest_id: int) -> Reply:
    side, character, so_far = await service.chooser(click.caller, contest_id)
    return open_form(cards.approach_form(contest_id, side, character, so_far))


@handles(routes.approach)
async def approach(click: Click, contest_id: int, side: int) -> Reply:
    fit = next((fit for fit in Fit if fit == click.pick("fit")), None)
    view = await service.choose_approach(click.caller, contest_id, side, click.field("what"), fit)
    is_accepting = side == 1 and not view.contest.rolls
    return cards.moved_on(view, click.caller) if is_accepting else replace(cards.card(view))


@handles(routes.concede)
async def concede(click: Click, contest_id: int) -> Reply:
    return replace(cards.card(await service.concede(click.caller, contest_id)))


@handles(routes.call_off)
async def call_off(click: Click, contest_id: int) -> Reply:
    return replace(cards.card(await service.call_off(click.caller, contest_id)))


@handles(routes.clear_checks)
async def clear_checks(click: Click, character_id: int) -> Reply:
    return replace(cards.checks_card(await service.set_checks(click.caller, character_id, 0, None)))
