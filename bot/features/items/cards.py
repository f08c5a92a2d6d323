"""Things changing hands."""

from bot.core.audiences import TABLE, audience_of
from bot.features.characters.lines import item_name
from bot.features.items.service import Handled
from bot.ui.cards import GOLD, Card, Reply, post
from bot.ui.markdown import escape, quoted, small

_VERBS = {"added": "gains", "used": "uses", "dropped": "drops", "gave": "gives"}


def _left(done: Handled) -> str:
    if done.deed == "added":
        return small(f"{done.left:,} in all") if done.left != done.item.quantity else ""
    return small(f"{done.left:,} left" if done.left else "None left")


def handled(done: Handled) -> Reply:
    character, receiver = done.character, done.receiver
    audience = audience_of(character)
    # What an NPC gives a player is for the table to see, but not what it keeps.
    is_shared = audience.is_secret and receiver and not audience_of(receiver).is_secret
    head = f"🎒 **{escape(character.name)}** {_VERBS[done.deed]} **{item_name(done.item)}**"
    if receiver:
        head += f" to **{escape(receiver.name)}**"
    return post(
        Card(
            "\n".join((head, *quoted(done.item.description))),
            [None if is_shared else _left(done) or None],
            colour=GOLD,
            audience=TABLE if is_shared else audience,
        )
    )


def added(every: list[Handled]) -> Reply:
    if len(every) == 1:
        return handled(every[0])
    character = every[0].character
    things = (item_name(done.item) for done in every)
    head = f"🎒 **{escape(character.name)}** gains"
    return post(Card(head, things, colour=GOLD, audience=audience_of(character)))
