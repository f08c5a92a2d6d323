"""A character's saved rolls, each kept as text under a name."""

from typing import NamedTuple

from bot.core import roster
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db import stores
from bot.db.records import Character
from rules.core.refusal import Refusal
from rules.core.text import LIST_LENGTH, fold
from rules.parsing import notation


class SavedRoll(NamedTuple):
    name: str
    text: str

    @property
    def key(self) -> int:
        """For a button. It changes if another roll is saved under the same name."""
        return digest((self.name, self.text))


def saved_by(character: Character) -> list[SavedRoll]:
    return [SavedRoll(name, text) for name, text in character.saved_rolls.items()]


async def save(seat: Seat, character: Character, typed_name: str, text: str) -> str:
    name = notation.name_to_save(typed_name, character.sheet.traits(), character.saved_rolls)
    others = _without(character, name)
    if len(others) >= LIST_LENGTH:
        raise Refusal(f"A character saves at most {LIST_LENGTH} rolls. Delete one in /rolls.")
    await stores.characters.change(seat.tx, character, saved_rolls=others | {name: text})
    return name


def _without(character: Character, name: str) -> dict[str, str]:
    return {old: text for old, text in character.saved_rolls.items() if fold(old) != fold(name)}


@reads
async def owner(seat: Seat, who: Who) -> Character:
    return await roster.playing(seat, who)


def find(character: Character, key: int) -> SavedRoll:
    if found := next((each for each in saved_by(character) if each.key == key), None):
        return found
    raise Outdated("That saved roll has been changed or deleted.")


@writes
async def delete(seat: Seat, character_id: int, key: int) -> tuple[Character, SavedRoll]:
    character = await roster.playing(seat, character_id)
    gone = find(character, key)
    left = _without(character, gone.name)
    return await stores.characters.change(seat.tx, character, saved_rolls=left), gone
