"""Rolling traits from a sheet, or plain dice."""

from collections.abc import Collection
from typing import NamedTuple

from bot.core import roster
from bot.core.caller import Caller
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db import stores
from bot.db.records import Character
from bot.features.characters import service as characters
from bot.features.characters.service import SheetView
from bot.features.rolls import targets
from bot.features.rolls.targets import Target
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.rolls import Check, Fit, Formula, Roll, Term, Trait
from rules.core.sheet import Situation
from rules.core.text import LIST_LENGTH, NAME_LENGTH, fold, quote, required, same_name, tidy
from rules.mechanics.contests import Contestant
from rules.parsing import notation


class RollRequest(NamedTuple):
    what: str
    against: str | None = None
    fit: Fit | None = None
    private: bool = False


class Rolled(NamedTuple):
    character: Character | None
    roll: Roll
    target: Target | None = None
    # Whether the target's number went into the total, as a contest's opposition does.
    opposed: bool = False
    saved_as: str = ""


def situation(
    seat: Seat, character: Character, fit: Fit | None, against: int | None = None
) -> Situation:
    return Situation(
        seat.campaign.overrides_for(character.sheet.rules), character.play_state, against, fit
    )


def formula_of(character: Character, what: str) -> Formula:
    return notation.read(what, character.sheet.traits(), character.saved_rolls)


def trait_formula(*traits: Trait) -> Formula:
    return Formula([Term(trait.name, trait.value, trait) for trait in traits])


def _is_plain_sum(formula: Formula, *, has_target: bool) -> bool:
    """`2d6 + STR` is damage. With something to beat, it is a check with bonus dice."""
    return bool(formula.dice) and not (has_target and any(term.trait for term in formula.terms))


def throw(
    seat: Seat,
    character: Character | None,
    formula: Formula,
    target: Target | None = None,
    fit: Fit | None = None,
) -> Rolled:
    against = target.value if target else None
    if _is_plain_sum(formula, has_target=target is not None):
        return Rolled(character, Check(formula, against).roll(seat.caller.chance), target)
    if character is None:
        raise Refusal("Roll some dice, such as 2d6+1, or make a character with /char create.")
    check = character.sheet.check(formula, situation(seat, character, fit, against))
    opposed = isinstance(character.sheet, Contestant)
    return Rolled(
        character, check.with_dice(formula.dice).roll(seat.caller.chance), target, opposed
    )


async def _roller(seat: Seat, who: Who) -> Character | None:
    return seat.active() if who is None else await roster.playing(seat, who)


async def _roll(seat: Seat, who: Who, request: RollRequest) -> Rolled:
    character = await _roller(seat, who)
    formula = formula_of(character, request.what) if character else notation.read(request.what)
    target = None
    if request.against:
        is_plain = _is_plain_sum(formula, has_target=True)
        by_the_rules = character.sheet if character and not is_plain else None
        target = await targets.target(seat, request.against, by_the_rules)
        if target.secret and request.private and not seat.is_gm:
            # Unseen tries would find the number.
            raise Refusal("A roll against an NPC or a foe is made in the open. Leave private out.")
    return throw(seat, character, formula, target, request.fit)


async def _roll_and_save(seat: Seat, who: Who, request: RollRequest, save_as: str) -> Rolled:
    character = await roster.playing(seat, who)
    name = required(save_as, "The roll's name", NAME_LENGTH)
    traits = character.sheet.traits()
    meanings = [word for trait in traits for word in (trait.name, *trait.aliases)]
    if same_name(name, meanings) or Dice.read(fold(name)) or targets.as_number(name) is not None:
        raise Refusal(f"{quote(name)} already means something in a roll. Choose another name.")
    saved = {old: text for old, text in character.saved_rolls.items() if fold(old) != fold(name)}
    if len(saved) >= LIST_LENGTH:
        raise Refusal(f"A character saves at most {LIST_LENGTH} rolls. Save over an old name.")
    rolled = await _roll(seat, character.id, request)
    try:
        notation.read(request.what, traits)
    except Refusal as refusal:
        raise Refusal("A saved roll cannot hold another. Write out its terms.") from refusal
    saved[name] = tidy(request.what, "The roll", notation.ROLL_LENGTH)
    await stores.characters.change(seat.tx, character, saved_rolls=saved)
    return rolled._replace(saved_as=name)


async def roll(
    caller: Caller, who: Who, request: RollRequest, save_as: str | None = None
) -> Rolled:
    """Only a roll that is saved takes the write lock."""
    if save_as is None:
        return await reads(_roll)(caller, who, request)
    return await writes(_roll_and_save)(caller, who, request, save_as)


@reads
async def roll_picked(
    seat: Seat, character_id: int, picked: Collection[int]
) -> tuple[SheetView, Rolled]:
    character = await roster.playing(seat, character_id)
    traits = {digest(trait.name): trait for trait in character.sheet.traits()}
    saved = {digest(name): text for name, text in character.saved_rolls.items()}
    if not picked or not all(each in traits or each in saved for each in picked):
        raise Outdated(f"That is no longer on {character.name}'s sheet.")
    formula = trait_formula(*(traits[each] for each in picked if each in traits))
    if texts := [saved[each] for each in picked if each not in traits]:
        more = formula_of(character, " + ".join(texts))
        formula = Formula([*more.terms, *formula.terms], more.dice)
    return await characters.sheet_view(seat, character), throw(seat, character, formula)


@reads
async def completions(seat: Seat, who: Who, typed: str) -> list[str]:
    if (character := await _roller(seat, who)) is None:
        return notation.completions(typed, (), {})
    return notation.completions(typed, character.sheet.traits(), character.saved_rolls)
