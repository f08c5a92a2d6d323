"""What a contest's buttons do."""

from bot.features.contests import cards, forms, service
from bot.features.contests.progress import ContestView
from bot.routes import contests as routes
from bot.ui.cards import Card, Reply, announce, open_form, replace, whisper
from bot.ui.router import Click, draws, handles
from rules.core.rolls import Fit


def _moved_on(click: Click, view: ContestView, *, alerts: bool = True) -> Reply:
    card = cards.card(view)
    reply = announce(card, Card("✅ Done.")) if click.is_private else replace(card)
    reply = reply.and_elsewhere(cards.superseded(view))
    return reply.alerting(cards.alert(view, click.caller)) if alerts else reply


def _fit(click: Click) -> Fit | None:
    return Fit.named(click.pick("fit"))


@draws(routes.contest)
async def contest(click: Click, contest_id: int) -> Card:
    return cards.card(await service.show(click.caller, contest_id))


@handles(routes.roll)
async def roll(click: Click, contest_id: int, rolls_seen: int) -> Reply:
    return _moved_on(click, await service.roll(click.caller, contest_id, rolls_seen))


@handles(routes.approach_form)
async def approach_form(click: Click, contest_id: int) -> Reply:
    side, character, so_far = await service.chooser(click.caller, contest_id)
    return open_form(forms.approach(routes.approach(contest_id, side), character, so_far))


@handles(routes.approach)
async def approach(click: Click, contest_id: int, side: int) -> Reply:
    what = click.field("what")
    view = await service.choose_approach(click.caller, contest_id, side, what, _fit(click))
    return _moved_on(click, view, alerts=side == 1 and not view.contest.rolls)


@handles(routes.join_form)
async def join_form(click: Click, contest_id: int) -> Reply:
    character = await service.joiner(click.caller, contest_id)
    route = routes.join(contest_id, character.id)
    return open_form(forms.approach(route, character, service.UNCHOSEN))


@handles(routes.join)
async def join(click: Click, contest_id: int, character_id: int) -> Reply:
    what = click.field("what")
    view = await service.join(click.caller, contest_id, character_id, what, _fit(click))
    return _moved_on(click, view, alerts=False)


@handles(routes.concede)
async def concede(click: Click, contest_id: int) -> Reply:
    view, sides = await service.ways_out(click.caller, contest_id)
    return whisper(cards.ways_out(view, sides, click.caller))


@handles(routes.give_in)
async def give_in(click: Click, contest_id: int, side: int) -> Reply:
    return _moved_on(click, await service.concede(click.caller, contest_id, side))


@handles(routes.accept_defeat)
async def accept_defeat(click: Click, contest_id: int, rolls_seen: int) -> Reply:
    return _moved_on(click, await service.accept_defeat(click.caller, contest_id, rolls_seen))


@handles(routes.call_off)
async def call_off(click: Click, contest_id: int) -> Reply:
    return _moved_on(click, await service.call_off(click.caller, contest_id))


@handles(routes.clear_checks)
async def clear_checks(click: Click, character_id: int, checks_seen: int = 0) -> Reply:
    cleared = await service.set_checks(click.caller, character_id, 0, None, seen=checks_seen)
    return replace(cards.checks_card(cleared))
