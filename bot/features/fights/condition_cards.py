"""A condition begins or ends."""

from bot.core.audiences import GMS, TABLE
from bot.features.characters.lines import CONDITION_ICON, condition_lines
from bot.features.fights.conditions import Borne
from bot.ui.cards import GOLD, Card, Reply, post, post_typed
from bot.ui.markdown import escape


def ending(borne: Borne) -> str:
    return (
        f"{CONDITION_ICON} {escape(borne.condition.name)} ends on **{escape(borne.bearer.name)}**"
    )


def added(borne: Borne) -> Reply:
    bearer, condition = borne
    lines = condition_lines([condition], in_full=not bearer.is_secret)
    card = Card(f"**{escape(bearer.name)}** has a condition", lines, colour=GOLD)
    return post_typed(card, GMS if bearer.is_secret and condition.modifier else TABLE)


def removed(borne: Borne) -> Reply:
    return post(Card(ending(borne)))
