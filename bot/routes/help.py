"""Help, and the rules in brief."""

from bot.routes.route import view


@view("help_topic")
def help_topic(topic: str) -> None: ...


@view("rules_topic")
def rules_topic(topic: str) -> None: ...
