"""Going to another topic."""

from bot.features.help import cards
from bot.routes import help as routes
from bot.ui.cards import Card
from bot.ui.router import Click, draws


@draws(routes.help_topic)
async def help_topic(click: Click, topic: str) -> Card:
    return cards.help_card(topic)


@draws(routes.rules_topic)
async def rules_topic(click: Click, topic: str) -> Card:
    return cards.rules_card(topic)
