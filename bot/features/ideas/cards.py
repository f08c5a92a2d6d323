"""The parts of a card that offers ideas."""

from collections.abc import Callable, Iterable

from bot.routes.route import CustomId
from bot.ui.cards import PRIMARY, Button, Offer
from bot.ui.markdown import escape


def offers(ideas: Iterable[str], take: Callable[[str], CustomId]) -> list[Offer]:
    """Each beside its button, since a phone would cut a whole Theme short on one."""
    return [
        Offer(f"**{number}** · {escape(idea)}", Button(f"Take {number}", take(idea), PRIMARY))
        for number, idea in enumerate(ideas, start=1)
    ]


def shuffle_button(route: CustomId) -> Button:
    return Button("Shuffle", route, emoji="🔀")
