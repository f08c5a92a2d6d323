"""Lists of characters, and the cards of their comings and goings."""

from collections.abc import Iterator

from bot.db.records import RESTORABLE_DAYS, Character
from bot.services import characters, files
from bot.services.characters import Company, Restored
from bot.ui import blocks
from bot.ui.cards import (
    BLUE,
    DANGER,
    GREEN,
    MOST_OPTIONS,
    RED,
    Button,
    Card,
    Option,
    Picker,
    Reply,
    post,
    route,
    show,
)
from bot.ui.markdown import escape, mention, quoted, small
from bot.ui.router import Click, action, view

EMPTY = "Nobody yet. Make a character with /char create."


def _or_nobody(lines: Iterator[str]) -> Iterator[str]:
    yield next(lines, EMPTY)
    yield from lines


def list_card(company: Company, user_id: int | None) -> Card:
    # One player's are few enough to offer in a picker. Their first is the active one.
    listed = list(company.characters) if user_id else []
    options = [Option(character.name, character.id) for character in listed[:MOST_OPTIONS]]
    active = listed[0].id if listed and not listed[0].retired else None
    lines = (
        f"**{escape(each.name)}**{' · active' if each.id == active else ''}\n{blocks.byline(each)}"
        for each in listed or company.characters
    )
    return Card(
        f"## Characters\n{small(escape(company.campaign.name), mention(user_id))}",
        _or_nobody(lines),
        rows=[Picker("Open a sheet…", route("sheet"), options)],
        colour=BLUE,
        again=route("characters_of", f"u{user_id or ''}"),
    )


def _at_a_glance(character: Character) -> str:
    sheet = character.sheet
    lines = [
        f"### {escape(character.name)}",
        small(sheet.rank(), mention(character.owner_id)),
        *blocks.condition_lines(character),
        blocks.to_reveal(sheet),
        blocks.unspent(sheet),
    ]
    return "\n".join(filter(None, lines))


def party_card(company: Company) -> Card:
    return Card(
        f"## The party\n{small(escape(company.campaign.name))}",
        _or_nobody(map(_at_a_glance, company.characters)),
        colour=BLUE,
        again=route("party"),
    )


@view
async def characters_of(click: Click, user: str) -> Card:
    # A Discord id is larger than the router's numbers.
    user_id = int(user[1:]) if user[1:].isdecimal() and int(user[1:]) < 2**63 else None
    return list_card(await characters.of_player(click.caller, user_id), user_id)


@view
async def party(click: Click) -> Card:
    return party_card(await characters.party(click.caller))


def _told(character: Character, card: Card) -> Reply:
    return post(card, private=character.sheet.npc)


def retired(character: Character) -> Reply:
    back = Button("Return to play", route("restore", character.id))
    head = f"## 🕯️ {escape(character.name)} leaves the story\n{blocks.byline(character)}"
    return _told(character, Card(head, quoted(character.note), rows=[[back]]))


def restored(done: Restored) -> Reply:
    character, former = done
    renamed = f"The name {escape(former)} is in use now. Choose another with /char edit."
    card = Card(
        f"## {escape(character.name)} is back\n{blocks.byline(character)}",
        [renamed if character.name != former else None],
        rows=[[Button("Sheet", route("sheet", character.id))]],
        colour=GREEN,
    )
    return _told(character, card)


def delete_card(character: Character) -> Card:
    return Card(
        f"## Delete {escape(character.name)}?",
        [
            f"/char restore brings them back for {RESTORABLE_DAYS} days. After that they are gone.",
            "-# For a death or a farewell, /char retire keeps them for good.",
        ],
        rows=[[Button("Delete", route("delete", character.id), DANGER)]],
        colour=RED,
    )


@action()
async def delete(click: Click, character_id: int) -> Reply:
    character = await characters.delete(click.caller, character_id)
    card = Card(
        f"🗑️ {mention(click.caller.user_id)} deleted **{escape(character.name)}**.\n"
        f"-# Restorable for {RESTORABLE_DAYS} days.",
        rows=[[Button("Restore", route("restore", character.id))]],
    )
    return show(card) if character.sheet.npc else show(Card("🗑️ Deleted."), then=card)


@action()
async def restore(click: Click, character_id: int) -> Reply:
    return restored(await characters.restore(click.caller, character_id))


def portrait_card(character: Character) -> Card:
    remove = Button("Remove the portrait", route("remove_portrait", character.id), DANGER)
    return Card(
        f"To give **{escape(character.name)}** a new portrait, attach it as the image option.",
        rows=[[remove if character.has_portrait else None]],
    )


@action()
async def remove_portrait(click: Click, character_id: int) -> Reply:
    await files.set_portrait(click.caller, character_id, None)
    return show(Card("🗑️ Removed."))
