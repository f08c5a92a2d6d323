"""The list of a character's saved rolls."""

from bot.core.audiences import audience_of
from bot.db.records import Character
from bot.features.rolls.saved import SavedRoll, saved_by
from bot.routes import rolls as routes
from bot.ui.cards import BLUE, DANGER, MOST_OPTIONS, RED, Button, Card, menu
from bot.ui.markdown import brief, escape, small
from rules.parsing.notation import ROLL_LENGTH


def _line(roll: SavedRoll, length: int = ROLL_LENGTH) -> str:
    return f"**{escape(roll.name)}** · {brief(roll.text, length)}"


def listed(character: Character, start: int = 0, deleted: SavedRoll | None = None) -> Card:
    rolls = saved_by(character)
    start = start if 0 <= start < len(rolls) else 0
    end = start + MOST_OPTIONS
    shown = rolls[start:end]
    places = ((roll.name, routes.confirm_roll_deletion(character.id, roll.key)) for roll in shown)
    more = Button("More", routes.saved_rolls(character.id, end), emoji="▶️")
    hint = small("To save one, give `/roll` a name in `save_as`.")
    return Card(
        f"## {escape(character.name)}'s saved rolls",
        [_line(roll, 80) for roll in shown] or ["None yet."],
        foot=f"Deleted {_line(deleted)}" if deleted else hint,
        rows=[menu("Delete one…", places), [more if len(rolls) > MOST_OPTIONS else None]],
        colour=BLUE,
        audience=audience_of(character),
    )


def confirmation(character: Character, roll: SavedRoll) -> Card:
    delete = Button("Delete", routes.delete_roll(character.id, roll.key), DANGER)
    return Card(
        f"Delete this roll of **{escape(character.name)}**'s?",
        [_line(roll)],
        rows=[[delete, Button("Keep it", routes.saved_rolls(character.id))]],
        colour=RED,
        audience=audience_of(character),
    )
