"""What an attacker can do, and to whom."""

from typing import NamedTuple

from bot.core import battlefield, rehearsals
from bot.core.audiences import audience_of
from bot.core.queries import characters_in_play
from bot.core.seat import Seat, reads
from bot.features.fights import figures, queries, turns
from bot.features.fights.figures import Figure
from bot.features.fights.lineup import Lineup, LineupEntry, fight_of, lineup_of
from rules.core.text import choose
from rules.mechanics.attacks import Action
from rules.mechanics.wounds import Fighter


class Choices(NamedTuple):
    attacker: Figure
    attacks: list[Action]
    opponents: list[LineupEntry]
    # The attacker is among them.
    allies: list[LineupEntry]
    # The form carries it, so that sending the form twice attacks once.
    last_attack: int


def usual_attack(attacker: Figure, target: Figure) -> Action:
    """The first that helps an ally or harms an opponent. Failing that, the first."""
    attacks = attacker.sheet.attacks(attacker.play_state)
    is_ally = target.is_secret == attacker.is_secret
    return next((each for each in attacks if each.effect.helps == is_ally), attacks[0])


def attack_named(attacker: Figure, typed: str) -> Action:
    attacks = attacker.sheet.attacks(attacker.play_state)
    known = {each.name: each for each in reversed(attacks)}
    advice = "Say what it does under Details, on the sheet."
    return known[choose(typed, known, f"attack of {attacker.name}", advice)]


def _entry(figure: Figure) -> LineupEntry:
    owner_id, conditions = figure.character.owner_id, figure.play_state.conditions
    return LineupEntry(figure.name, figure.pool("HP"), owner_id, figure.key, conditions)


async def _everyone_known(seat: Seat) -> list[LineupEntry]:
    everyone = await rehearsals.characters(seat, characters_in_play)
    known = (each for each in everyone if audience_of(each).admits(seat.caller))
    return [_entry(Figure(each)) for each in known if isinstance(each.sheet, Fighter)]


async def _choices(seat: Seat, attacker: Figure, lineup: Lineup | None) -> Choices:
    attacker.require_conscious()
    present = list(lineup.places.values()) if lineup else await _everyone_known(seat)
    if not any(each.key == attacker.key for each in present):
        present.append(_entry(attacker))
    allies = [each for each in present if each.is_secret == attacker.is_secret]
    opponents = [each for each in present if each not in allies and each.hp.current]
    [(last,)] = await seat.tx.rows(queries.last_attack, campaign=seat.campaign.id)
    return Choices(attacker, attacker.sheet.attacks(attacker.play_state), opponents, allies, last)


@reads
async def of_anyone(seat: Seat, who: str | None, what: str | None = None) -> Choices:
    attacker = await figures.playing(seat, who)
    fight = await battlefield.fight_here(seat)
    choices = await _choices(seat, attacker, await lineup_of(seat, fight) if fight else None)
    return choices._replace(attacks=[attack_named(attacker, what)]) if what else choices


@reads
async def of_whoever_is_up(seat: Seat, fight_id: int, turns_seen: int) -> Choices | None:
    """None if that turn has passed."""
    lineup = await lineup_of(seat, await fight_of(seat, fight_id))
    if not lineup.fight.ended and (turns_seen != lineup.fight.turns_taken or not lineup.up):
        return None
    turns.require_turn(seat, lineup)
    assert lineup.up
    return await _choices(seat, await figures.find(seat, lineup.up.key, fight_id), lineup)


@reads
async def attack_names(seat: Seat, who: str | None) -> list[str]:
    attacker = await figures.playing(seat, who)
    return [each.name for each in attacker.sheet.attacks(attacker.play_state)]
