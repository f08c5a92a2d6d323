"""The two buttons that lead to a reveal, which look the same on every card."""

from bot.routes.route import CustomId
from bot.ui.cards import PRIMARY, Button


def reveal_button(route: CustomId) -> Button:
    return Button("Reveal a Theme", route, PRIMARY, "✨")


def ideas_button(route: CustomId) -> Button:
    return Button("Ideas", route, emoji="💡")
