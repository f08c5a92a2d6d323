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
from bot.services import fights, opponents, pools
from bot.services.fights import Foes
from bot.services.pools import Unsigned
from bot.ui import fights as fight_cards
from bot.ui import pools as pool_cards
from bot.ui.cards import Reply, discreetly, post
from bot.ui.interactions import caller
from rules.core.play_state import PoolName

CHANGE = "-7 to lose, +2d4 to gain, =10 to set"


@suggests
async def anyone(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await opponents.names(caller(interaction)))


@suggests
async def abilities(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await pools.abilities(caller(interaction), named_character(interaction)))


@suggests
async def combatants(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await fights.names(caller(interaction)))


async def _adjust(
    interaction: Interaction, pool: PoolName, change: str, character: str | None
) -> Reply:
    done = await pools.adjust(caller(interaction), pool, change, character)
    return pool_cards.which_way(done) if isinstance(done, Unsigned) else pool_cards.adjusted(done)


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
        return pool_cards.adjusted(await pools.use(caller(interaction), character, ability))

    @command("Recover all HP and MP")
    @describe(party="GM: everyone rests")
    @character_option
    async def rest(
        self, interaction: Interaction, party: bool = False, character: str | None = None
    ) -> Reply:
        return pool_cards.rested(await pools.rest(caller(interaction), character, party=party))


class InitiativeCommands(commands.GroupCog, name="init", description="Turn order in a fight"):
    @command("Line up the party, or show this channel's turn order again")
    async def start(self, interaction: Interaction) -> Reply:
        who = caller(interaction)
        return post(fight_cards.card(await fights.start(who), who))

    @command("Add a character or, as GM, throwaway foes")
    @describe(
        name="A character, or a name for foes",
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
        card = fight_cards.card(await fights.add(who, name, Foes(count, hp, guard, rank)), who)
        return post(card) if (hp, guard, rank) == (None,) * 3 else discreetly(card)

    @command("Take someone out of the turn order")
    @describe(name="Who leaves")
    @autocomplete(name=combatants)
    async def remove(self, interaction: Interaction, name: str) -> Reply:
        who = caller(interaction)
        lineup, passes_turn = await fights.remove(who, name)
        return post(fight_cards.card(lineup, who, calls=passes_turn))

    @command("End this turn, and ping whoever is up", name="next")
    async def next_(self, interaction: Interaction) -> Reply:
        who = caller(interaction)
        return post(fight_cards.card(await fights.next_turn(who), who, calls=True))

    @command("GM: end the fight")
    async def end(self, interaction: Interaction) -> Reply:
        return post(fight_cards.ended_card(await fights.end(caller(interaction))))
