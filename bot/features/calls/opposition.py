"""What a call is against: a number, a word that each game has a number for, or a defence."""

from bot.core import roster
from bot.core.seat import Seat, allowed_rulesets, reads
from bot.db.records import Character
from bot.features.rolls import targets
from bot.features.rolls.targets import Target
from rules.core.refusal import Refusal
from rules.core.text import fold
from rules.mechanics.calls import Opposition

SHORTEST_KEYWORD = 3


def _words(seat: Seat) -> list[str]:
    sheets = (ruleset.sheet.blank() for ruleset in allowed_rulesets(seat.campaign).values())
    return list(dict.fromkeys(word for sheet in sheets for word in sheet.opposition()))


def _means(typed: str, word: str) -> bool:
    """`even` and `even match` will do for "An even match"."""
    keywords = [each for each in word.split() if len(each) >= SHORTEST_KEYWORD]
    return fold(typed) in map(fold, (word, " ".join(keywords), *keywords))


def of_target(target: Target) -> Opposition:
    """A character of another game rolls against the word that is nearest to the defence."""
    opposition = Opposition(value=target.value, label=target.label, secret=target.secret)
    if (other := target.character) is None:
        return opposition
    numbers = other.sheet.opposition()
    word = min(numbers, key=lambda word: abs(numbers[word] - target.value), default="")
    return opposition.replace(game=other.ruleset.game, word=word)


async def read(seat: Seat, typed: str) -> tuple[Opposition, bool]:
    """Also says whether even what was typed is a secret."""
    word = next((word for word in _words(seat) if _means(typed, word)), None)
    if word and not await seat.named(typed):
        return Opposition(word=word, label=word.lower()), False
    target = await targets.target(seat, typed)
    return of_target(target), target.typed_secret


def target_for(opposition: Opposition, character: Character) -> Target | None:
    if opposition == Opposition():
        return None
    value = opposition.number_for(character.sheet, character.ruleset.game)
    if value is None:
        raise Refusal(
            f"{character.name} plays {character.ruleset.game}, which has no number for "
            f"{opposition.label}. Call for the roll against a number."
        )
    return Target(value, opposition.label, opposition.secret)


@reads
async def suggestions(seat: Seat, typed: str) -> list[str]:
    """Enter takes the first, so a number that is typed stays that number."""
    party = [character.sheet.opposition() for character in await roster.party(seat)]
    words = [word for word in _words(seat) if all(word in numbers for numbers in party)]
    own = [typed] if targets.as_number(typed) is not None else []
    return [*own, *words, *await targets.known_names(seat)]
