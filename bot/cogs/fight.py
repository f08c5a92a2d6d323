"""Hit points, mana and turn order."""

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from bot.cogs.options import (
    CHARACTER,
    Interaction,
    Suggestions,
    character_option,
    matching,
    named_character,
    own_characters,
    suggests,
)
from bot.cogs.slash import command
from bot.core.audiences import GMS, TABLE, Audience
from bot.core.caller import Caller
from bot.features.fights import hp_and_mp, hp_cards, turn_cards, turns
from bot.features.fights.hp_and_mp import AmbiguousAmount
from bot.features.fights.joining import Foes
from bot.features.fights.turns import Moved
from bot.features.rolls import targets
from bot.ui.cards import Reply, post_typed
from bot.ui.interactions import caller
from rules.core.play_state import PoolName

CHANGE = "-7 to lose, +2d4 to gain, =10 to set"


@suggests
async def anyone(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await targets.names(caller(interaction)))


@suggests
async def abilities(interaction: Interaction, typed: str) -> Suggestions:
    return matching(
        typed, await hp_and_mp.abilities(caller(interaction), named_character(interaction))
    )


@suggests
async def combatants(interaction: Interaction, typed: str) -> Suggestions:
    lineup = await turns.show(caller(interaction))
    return matching(typed, (place.name for place in lineup.places.values()))


def _posted(moved: Moved, who: Caller, options_for: Audience = TABLE) -> Reply:
    return turn_cards.live(post_typed(turn_cards.card(moved.lineup), options_for), moved, who)


async def _adjust(
    interaction: Interaction, pool: PoolName, change: str, character: str | None
) -> Reply:
    who = caller(interaction)
    done = await hp_and_mp.adjust(who, pool, change, character)
    return (
        hp_cards.which_way(done)
        if isinstance(done, AmbiguousAmount)
        else hp_cards.adjusted(done, who)
    )


class PoolCommands(commands.Cog):
    @command("Take damage, or heal")
    @describe(change=CHANGE, character="A character or a foe. Leave it out for your own")
    @autocomplete(character=anyone)
    async def hp(
        self, interaction: Interaction, change: str, character: str | None = None
    ) -> Reply:
        return await _adjust(interaction, "HP", change, character)

    @command("Spend or regain mana")
    @describe(change=CHANGE, character=CHARACTER)
    @autocomplete(character=own_characters)
    async def mp(
        self, interaction: Interaction, change: str, character: str | None = None
    ) -> Reply:
        return await _adjust(interaction, "MP", change, character)

    @command("Use an ability, and pay its MP")
    @describe(ability="One from the sheet")
    @autocomplete(ability=abilities)
    @character_option
    async def use(
        self, interaction: Interaction, ability: str, character: str | None = None
    ) -> Reply:
        who = caller(interaction)
        return hp_cards.adjusted(await hp_and_mp.use(who, character, ability), who)

    @command("Recover all HP and MP")
    @describe(party="GM: everyone rests")
    @character_option
    async def rest(
        self, interaction: Interaction, party: bool = False, character: str | None = None
    ) -> Reply:
        return hp_cards.rested(await hp_and_mp.rest(caller(interaction), character, party=party))


class InitiativeCommands(commands.GroupCog, name="init", description="Turn order in a fight"):
    @command("Line up the party, or show this channel's turn order again")
    async def start(self, interaction: Interaction) -> Reply:
        who = caller(interaction)
        return _posted(await turns.start(who), who)

    @command("Add a character or, as GM, throwaway foes")
    @describe(
        name="A character, or a name for foes. Several: Orc, Bat, Rat",
        count="How many foes. Standard: 1",
        hp="Each foe's hit points. Standard: 10",
        guard="Each foe's defence. Standard: 10",
        rank="Initiative rank. Standard: 0",
    )
    @autocomplete(name=own_characters)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: Range[int, 1, 100] | None = None,
        hp: Range[int, 1, 99_999] | None = None,
        guard: Range[int, 0, 999] | None = None,
        rank: Range[int, -99, 99] | None = None,
    ) -> Reply:
        who = caller(interaction)
        moved = await turns.add(who, name, Foes(count, hp, guard, rank))
        return _posted(moved, who, TABLE if (hp, guard, rank) == (None,) * 3 else GMS)

    @command("Take someone out of the turn order")
    @describe(name="Who leaves")
    @autocomplete(name=combatants)
    async def remove(self, interaction: Interaction, name: str) -> Reply:
        who = caller(interaction)
        return _posted(await turns.remove(who, name), who)

    @command("End this turn, and ping whoever is up", name="next")
    async def next_(self, interaction: Interaction) -> Reply:
        who = caller(interaction)
        moved = await turns.next_turn(who)
        assert isinstance(moved, Moved), "Only a button can be outdated"
        return _posted(moved, who)

    @command("GM: end the fight")
    async def end(self, interaction: Interaction) -> Reply:
        who = caller(interaction)
        return _posted(await turns.end(who), who)


COGS = (PoolCommands, InitiativeCommands)
