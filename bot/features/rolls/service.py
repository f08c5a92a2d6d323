"""Rolling traits from a sheet, or plain dice."""

import re
from collections.abc import Collection
from typing import NamedTuple

from bot.core import battlefield, roster
from bot.core.caller import Caller
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db.records import Character
from bot.features.characters import service as characters
from bot.features.characters.service import SheetView
from bot.features.rolls import saved, targets
from bot.features.rolls.targets import Target
from rules.core.checks import Check, Roll
from rules.core.refusal import Refusal
from rules.core.rolls import Expression, Fit, Formula, Trait
from rules.core.sheet import Situation
from rules.core.text import tidy
from rules.mechanics.calls import can_reveal
from rules.mechanics.rolling import is_left_to_chance, prepare
from rules.mechanics.second_chance import allows_second_chance
from rules.mechanics.themes import Themed
from rules.parsing import notation
from rules.parsing.amounts import Adjustment
from rules.parsing.doubts import Ambiguous

# No dice start with three letters.
OPENS_WITH_A_NAME = re.compile(r"\W*[^\W\d]{3}")


class RollRequest(NamedTuple):
    what: str
    against: str | None = None
    fit: Fit | None = None
    private: bool = False
    label: str = ""
    save_as: str | None = None


class Rolled(NamedTuple):
    character: Character | None
    expression: Expression
    # One, unless the expression is repeated.
    rolls: tuple[Roll, ...]
    target: Target | None = None
    saved_as: str = ""
    # Whether it failed, and a reveal could take it back.
    offers_reveal: bool = False

    @property
    def total_is_secret(self) -> bool:
        """The total, or the die beside its descriptor, would show what was subtracted."""
        return self.target is not None and self.target.secret and self.check.threshold is not None

    @property
    def check(self) -> Check:
        return self.rolls[0].check


class AmbiguousRoll(NamedTuple):
    character: Character | None
    request: RollRequest
    doubt: Ambiguous


def situation(
    seat: Seat, character: Character, fit: Fit | None, against: int | None = None
) -> Situation:
    return Situation(
        seat.campaign.overrides_for(character.sheet.rules), character.play_state, against, fit
    )


def vocabulary_of(character: Character | None) -> tuple[list[Trait], dict[str, str]]:
    """The traits and saved rolls that their rolls may name."""
    if character is None:
        return [], {}
    sheet = character.sheet
    rulings = sheet.partial_rulings() if isinstance(sheet, Themed) else {}
    return sheet.traits(), rulings | character.saved_rolls


def has_second_chance(seat: Seat, character: Character) -> bool:
    return allows_second_chance(seat.campaign.overrides_for(character.sheet.rules))


def _offering_reveal(seat: Seat, rolled: Rolled) -> Rolled:
    character = rolled.character
    failed = [roll.succeeded for roll in rolled.rolls] == [False] and not rolled.check.is_plain
    if failed and character and can_reveal(character.sheet) and has_second_chance(seat, character):
        return rolled._replace(offers_reveal=True)
    return rolled


def terms_of(character: Character, what: str, fit: Fit | None) -> tuple[Formula, Fit | None]:
    """Terms that something else will roll, and their fit: the one given, or one that they name."""
    expression = notation.read_terms(what, *vocabulary_of(character))
    return expression.formula, fit or expression.fit


def adjustment(seat: Seat, change: str) -> Adjustment:
    """Whoever is hurt or healed, traits and saved rolls are those of the caller's character."""
    may_name_them = change.strip("+-=d0123456789 ")
    character = seat.active() if may_name_them else None
    return Adjustment.read(change, seat.caller.chance, *vocabulary_of(character))


def throw(
    seat: Seat, character: Character | None, expression: Expression, target: Target | None = None
) -> Rolled:
    """Every roll is made here, however it was asked for."""
    if expression.against is not None:
        if target and target != Target(expression.against):
            raise Refusal(f"That roll says vs {expression.against} itself. Leave against out.")
        target = Target(expression.against)
    against = target.value if target else None
    now = situation(seat, character, None, against) if character else Situation(against=against)
    check = prepare(expression, character.sheet if character else None, now)
    if character and target and not check.is_plain:
        target.require_game(character.ruleset.game)
    if target and target.secret and not seat.is_gm:
        own = character.sheet.game_dice(now) if character else Formula()
        # Chosen totals, or many at once, would find the number.
        if expression.repeats not in (None, 1) or not is_left_to_chance(check, own):
            raise Refusal(
                "Against an NPC or a foe, roll one check of your character's, with the game's own "
                "dice. Advantage and bonus dice are fine. For anything else, leave against out."
            )
    rolls = tuple(check.roll(seat.caller.chance) for _ in range(expression.repeats or 1))
    return Rolled(character, expression, rolls, target)


async def _roller(seat: Seat, who: Who) -> Character | None:
    if seat.is_gm and isinstance(who, str):
        found = await targets.anyone(seat, who)
        if isinstance(found, battlefield.FoeAt):
            return await battlefield.as_character(seat, found.foe)
        return roster.in_play(found)
    return seat.active() if who is None else await roster.playing(seat, who)


async def _roll(seat: Seat, who: Who, request: RollRequest) -> Rolled | AmbiguousRoll:
    is_saved = request.save_as is not None
    character = await (roster.playing(seat, who) if is_saved else _roller(seat, who))
    label = tidy(request.label, "The label") if request.label else ""
    try:
        expression = notation.read_roll(request.what, *vocabulary_of(character))
    except Ambiguous as doubt:
        return AmbiguousRoll(character, request, doubt)
    except Refusal:
        if character is None and OPENS_WITH_A_NAME.match(request.what):
            # What is missing is the character, and this says where theirs has gone.
            await roster.find(seat, None)
        raise
    expression = expression._replace(
        label=label or expression.label, fit=request.fit or expression.fit
    )
    target = await targets.target(seat, request.against) if request.against else None
    if target and (target.secret or target.character):
        await battlefield.require_standing(seat, character, "attack")
    if target and target.secret and request.private and not seat.is_gm:
        # Unseen tries would find the number.
        raise Refusal("A roll against an NPC or a foe is made in the open. Leave private out.")
    rolled = _offering_reveal(seat, throw(seat, character, expression, target))
    if character is None or request.save_as is None:
        return rolled
    text = notation.text_to_save(request.what, *vocabulary_of(character), request.fit, label)
    return rolled._replace(saved_as=await saved.save(seat, character, request.save_as, text))


_roll_only, _roll_and_save = reads(_roll), writes(_roll)


async def roll(caller: Caller, who: Who, request: RollRequest) -> Rolled | AmbiguousRoll:
    """Only a roll that is saved takes the write lock."""
    service = _roll_only if request.save_as is None else _roll_and_save
    return await service(caller, who, request)


@reads
async def roll_picked(
    seat: Seat, character_id: int, picked: Collection[int]
) -> tuple[SheetView, Rolled]:
    """Saved rolls come first, so that traits picked beside one do not change its kind."""
    character = await roster.playing(seat, character_id)
    traits, saved_rolls = vocabulary_of(character)
    texts = {digest(name): text for name, text in saved_rolls.items()}
    by_digest = {digest(trait.name): trait for trait in traits}
    if not picked or not all(each in by_digest or each in texts for each in picked):
        raise Outdated(f"That is no longer on {character.name}'s sheet.")
    expression = Expression(Formula.of(*(by_digest[each] for each in picked if each not in texts)))
    for key, text in reversed(texts.items()):
        if key in picked:
            expression = notation.read_saved(text, traits).plus(expression)
    rolled = _offering_reveal(seat, throw(seat, character, expression))
    return await characters.sheet_view(seat, character), rolled


@reads
async def completions(seat: Seat, who: Who, typed: str) -> list[str]:
    return notation.completions(typed, *vocabulary_of(await _roller(seat, who)))
