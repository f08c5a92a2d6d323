"""Lists of characters, and the cards of their comings and goings."""

from collections.abc import Iterator

from bot.core.audiences import audience_of
from bot.core.roster import Listed
from bot.db.records import RESTORABLE_DAYS, Character
from bot.features.characters import lines
from bot.features.characters.service import CharacterList, Comeback, Deletion
from bot.routes import characters as routes
from bot.ui.cards import BLUE, DANGER, GREEN, RED, Alert, Button, Card, Pings, Reply, menu, post
from bot.ui.markdown import escape, mention, quoted, small
from rules import registry

EMPTY = "Nobody yet. Make a character with /char create."


def _or_nobody(rows: Iterator[str]) -> Iterator[str]:
    yield next(rows, EMPTY)
    yield from rows


def list_card(found: CharacterList, user_id: int | None) -> Card:
    # One player's are few enough to offer in a picker. Their first is the active one.
    listed = list(found.characters) if user_id else []
    active = listed[0].id if listed and not listed[0].retired else None
    rows = (
        f"**{escape(each.name)}**{' · active' if each.id == active else ''}\n{lines.byline(each)}"
        for each in listed or found.characters
    )
    return Card(
        f"## Characters\n{small(escape(found.campaign.name), mention(user_id))}",
        _or_nobody(rows),
        rows=[menu("Open a sheet…", ((each.name, routes.sheet(each.id)) for each in listed))],
        colour=BLUE,
        page_route=routes.characters_of(user_id),
    )


def _at_a_glance(character: Character) -> str:
    sheet = character.sheet
    parts = [
        f"### {escape(character.name)}",
        small(registry.display(sheet).rank(), mention(character.owner_id)),
        *lines.play_lines(character),
        lines.to_reveal(sheet),
        lines.unspent(sheet),
    ]
    return "\n".join(filter(None, parts))


def _party_lines(found: CharacterList) -> Iterator[str]:
    missing = dict.fromkeys(found.names)
    for character in found.characters:
        missing.pop(character.name, None)
        yield _at_a_glance(character)
    yield from (f"\n⚠️ {escape(name)} is damaged. Tell the bot's host." for name in missing)


def party_card(found: CharacterList) -> Card:
    return Card(
        f"## The party\n{small(escape(found.campaign.name))}",
        _or_nobody(_party_lines(found)),
        colour=BLUE,
        page_route=routes.party(),
    )


def _return_to_play(character: Character) -> Button:
    return Button("Return to play", routes.restore(character.id))


def _who_may_return(character: Character) -> str:
    is_gms_call = character.retired_by_gm and character.owner_id
    return small("Only a GM can return them to play.") if is_gms_call else ""


def retired(character: Character) -> Reply:
    card = Card(
        f"## 🕯️ {escape(character.name)} leaves the story\n{lines.byline(character)}",
        quoted(character.note),
        foot=_who_may_return(character),
        rows=[[_return_to_play(character)]],
        audience=audience_of(character),
    )
    return post(card)


def restored(done: Comeback) -> Reply:
    character, former = done
    renamed = f"The name {escape(former)} is in use now. Choose another with /char edit."
    news = "is restored, and still retired" if character.retired else "is back"
    sheet = Button("Sheet", routes.sheet(character.id))
    card = Card(
        f"## {escape(character.name)} {news}\n{lines.byline(character)}",
        [renamed if character.name != former else None],
        foot=_who_may_return(character),
        rows=[[sheet, _return_to_play(character) if character.retired else None]],
        colour=GREEN,
        audience=audience_of(character),
    )
    return post(card)


def delete_card(character: Listed) -> Card:
    return Card(
        f"## Delete {escape(character.name)}?",
        [
            f"/char restore brings them back for {RESTORABLE_DAYS} days. After that they are gone.",
            "-# For a death or a farewell, /char retire keeps them for good.",
        ],
        rows=[[Button("Delete", routes.delete(character.id), DANGER)]],
        colour=RED,
    )


def deleted(deletion: Deletion) -> Card:
    character, by = deletion
    return Card(
        f"🗑️ {mention(by) or 'Someone'} deleted **{escape(character.name)}**.\n"
        f"-# Restorable for {RESTORABLE_DAYS} days.",
        rows=[[Button("Restore", routes.restore(character.id, only_undelete=True))]],
        audience=audience_of(character),
    )


def given(character: Character) -> Reply:
    name = escape(character.name)
    player = character.owner_id or 0
    news = f"🤝 **{name}** is now played by {mention(player)}.\n-# Open requests lapse."
    return post(Card(news, colour=GREEN)).alerting(Alert(Pings((player,)), f"{name} is yours now."))


def portrait_card(character: Character, portrait_id: int) -> Card:
    route = routes.remove_portrait(character.id, portrait_id)
    return Card(
        f"To give **{escape(character.name)}** a new portrait, attach it as the image option.",
        rows=[[Button("Remove the portrait", route, DANGER) if portrait_id else None]],
    )
