"""What a call's Roll button does."""

from bot.features.calls import cards, forms, service
from bot.routes import calls as routes
from bot.routes.route import number
from bot.ui.cards import Card, Reply, open_form
from bot.ui.router import Click, draws, handles
from rules.core.rolls import Fit


@draws(routes.call)
async def call(click: Click, call_id: int) -> Card:
    return cards.card(await service.show(click.caller, call_id))


@handles(routes.roll_form)
async def roll_form(click: Click, call_id: int) -> Reply:
    return open_form(forms.approach(*await service.chooser(click.caller, call_id)))


@handles(routes.roll)
async def roll(click: Click, call_id: int, character_id: int) -> Reply:
    lists = (values for key, values in click.picks.items() if key not in (forms.FIT, forms.LUCK))
    picked = [number(value) for values in lists for value in values]
    fit = Fit.named(click.pick(forms.FIT))
    view = await service.roll(click.caller, call_id, character_id, picked, fit)
    return cards.answered(view, click.caller)
