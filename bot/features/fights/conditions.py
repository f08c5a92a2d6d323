"""Conditions: given, ended, and running out."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.core import battlefield
from bot.core.seat import Seat, reads, writes
from bot.db.records import Fight
from bot.features.fights import figures
from bot.features.fights.events import ConditionsChanged
from bot.features.fights.figures import Figure
from rules.core.conditions import Condition
from rules.core.play_state import PlayState
from rules.core.text import choose
from rules.mechanics.attacks import Participant
from rules.parsing.effects import read_condition


class Borne(NamedTuple):
    bearer: Participant
    condition: Condition


async def store(seat: Seat, figure: Figure, play_state: PlayState) -> None:
    if play_state != figure.play_state:
        event = ConditionsChanged(conditions=tuple(map(str, play_state.conditions)))
        await figures.change(seat, figure, play_state, event)


def beginning(condition: Condition, figure: Figure, fight: Fight | None) -> Condition:
    return condition.replace(is_new=figures.key_up(fight) == figure.key)


def _require_theirs_to_end(seat: Seat, condition: Condition | None) -> None:
    if condition and not condition.is_chosen:
        seat.require_gm(f"change {condition.name}, which someone else gave")


@writes
async def add(seat: Seat, who: str | None, typed: str, rounds: int | None) -> Borne:
    figure = await figures.require_own(seat, await figures.named(seat, who))
    condition = read_condition(typed, figure.sheet.aims, rounds)
    if condition.modifier > 0:
        seat.require_gm("give a bonus")
    _require_theirs_to_end(seat, figure.play_state.condition(condition.name))
    condition = beginning(condition, figure, await battlefield.fight_here(seat))
    condition = condition.replace(is_chosen=not seat.is_gm)
    await store(seat, figure, figure.play_state.with_condition(condition))
    return Borne(figure.participant, condition)


@writes
async def remove(seat: Seat, who: str | None, typed: str) -> Borne:
    figure = await figures.require_own(seat, await figures.named(seat, who))
    borne = {each.name: each for each in figure.play_state.conditions}
    condition = borne[choose(typed, borne, f"condition on {figure.name}")]
    _require_theirs_to_end(seat, condition)
    await store(seat, figure, figure.play_state.without_condition(condition.name))
    return Borne(figure.participant, condition)


@reads
async def names(seat: Seat, who: str | None) -> list[str]:
    figure = await figures.require_own(seat, await figures.named(seat, who))
    return [each.name for each in figure.play_state.conditions]


async def end_turns(seat: Seat, fight: Fight, keys: Iterable[int]) -> list[Borne]:
    """Gives the conditions that have run out."""
    ended = []
    for key in keys:
        figure = await figures.find(seat, key, fight.id)
        after = figure.play_state.after_a_turn()
        await store(seat, figure, after)
        gone = (each for each in figure.play_state.conditions if not after.condition(each.name))
        ended += [Borne(figure.participant, each) for each in gone]
    return ended
