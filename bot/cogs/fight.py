"""Turn order, attacks, hit points, mana and conditions."""

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from bot.cogs.item import ItemCommands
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
from bot.cogs.roll import played
from bot.cogs.slash import command
from bot.core import battlefield
from bot.core.audiences import GMS, TABLE, Audience
from bot.core.caller import Caller
from bot.features.fights import (
    attack_cards,
    attack_choices,
    attacks,
    condition_cards,
    conditions,
    hp_and_mp,
    hp_cards,
    turn_cards,
    turns,
)
from bot.features.fights.hp_and_mp import AmbiguousAmount
from bot.features.fights.joining import Foes
from bot.features.fights.turns import Moved
from bot.features.rolls import targets
from bot.ui.cards import Reply, open_form, post, post_typed
from bot.ui.interactions import caller
from rules.core.play_state import PoolName

ANYONE = "A character or a foe. Leave it out for your own"
CHANGE = "-7 to lose, +2d4 to gain, =10 to set"
USUAL_FOE = battlefield.fighting_game().foe("Foe", hp=None, guard=None)


@suggests
async def anyone(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await targets.names(caller(interaction)))


@suggests
async def abilities(interaction: Interaction, typed: str) -> Suggestions:
    return matching(
        typed, await hp_and_mp.abilities(caller(interaction), named_character(interaction))
    )


@suggests
async def attack_names(interaction: Interaction, typed: str) -> Suggestions:
    who = named_character(interaction)
    return matching(typed, await attack_choices.attack_names(caller(interaction), who))


@suggests
async def condition_names(interaction: Interaction, typed: str) -> Suggestions:
    return matching(
        typed, await conditions.names(caller(interaction), named_character(interaction))
    )


@suggests
async def combatants(interaction: Interaction, typed: str) -> Suggestions:
    lineup = await turns.show(caller(interaction))
    return matching(typed, (place.name for place in lineup.places.values()))


def _posted(moved: Moved, who: Caller, options_for: Audience = TABLE) -> Reply:
    return turn_cards.live(
        post_typed(turn_cards.card(moved.lineup, moved.run_out), options_for), moved, who
    )


async def _adjust(
    interaction: Interaction, pool: PoolName, change: str, character: str | None
) -> Reply:
    who = caller(interaction)
    done = await hp_and_mp.adjust(who, pool, change, character)
    if isinstance(done, AmbiguousAmount):
        return hp_cards.which_way(done)
    return hp_cards.adjusted(done, who)


class PoolCommands(commands.Cog):
    @command("Take damage, or heal")
    @describe(change=CHANGE, character=ANYONE)
    @autocomplete(character=anyone)
    async def hp(
        self, interaction: Interaction, change: str, character: str | None = None
    ) -> Reply:
        return await _adjust(interaction, "HP", change, character)

    @command("Spend or regain mana")
    @describe(change=CHANGE, character=CHARACTER)
    @autocomplete(character=played)
    async def mp(
        self, interaction: Interaction, change: str, character: str | None = None
    ) -> Reply:
        return await _adjust(interaction, "MP", change, character)

    @command("Use an ability or a feat: it says what it does, and pays any MP")
    @describe(ability="One from the sheet", character=CHARACTER)
    @autocomplete(ability=abilities, character=played)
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
        resting = await hp_and_mp.rest(caller(interaction), character, party=party)
        return hp_cards.rested(resting)

    @command("Attack or heal: it pays, rolls and applies")
    @describe(
        target="Whom? Several: Orc, Bat. Leave it out for a form",
        what="A weapon or an ability. Standard: your first that suits the target",
        character=CHARACTER,
    )
    @autocomplete(target=anyone, what=attack_names, character=played)
    async def attack(
        self,
        interaction: Interaction,
        target: str | None = None,
        what: str | None = None,
        character: str | None = None,
    ) -> Reply:
        who = caller(interaction)
        if target is None:
            return open_form(
                attack_cards.form(await attack_choices.of_anyone(who, character, what))
            )
        made = await attacks.by_name(who, character, what, target)
        return post(attack_cards.card(made))


class ConditionCommands(
    commands.GroupCog, name="condition", description="Asleep, poisoned and so on"
):
    @command("Give a condition, with any bonus or penalty")
    @describe(
        name="Such as Asleep, Poisoned -2 or Shielded +2 Guard",
        character=ANYONE,
        rounds="How many of their turns it lasts. Leave it out to keep it until removed",
    )
    @autocomplete(character=anyone)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        rounds: Range[int, 1, 999] | None = None,
    ) -> Reply:
        borne = await conditions.add(caller(interaction), character, name, rounds)
        return condition_cards.added(borne)

    @command("End a condition")
    @describe(name="Which one", character=ANYONE)
    @autocomplete(name=condition_names, character=anyone)
    async def remove(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> Reply:
        borne = await conditions.remove(caller(interaction), character, name)
        return condition_cards.removed(borne)


class InitiativeCommands(commands.GroupCog, name="init", description="Turn order in a fight"):
    @command("Line up the party, or show this channel's turn order again")
    async def start(self, interaction: Interaction) -> Reply:
        who = caller(interaction)
        return _posted(await turns.start(who), who)

    @command("Add a character or, as GM, foes")
    @describe(
        name="A character, or a name for foes. Several: Orc, Bat, Rat",
        count="How many foes, or copies of an NPC",
        hp=f"Each foe's hit points. Standard: {USUAL_FOE.max_hp}",
        guard=f"Each foe's defence. Standard: {USUAL_FOE.guard}",
        rank="Initiative rank. Standard: 0",
        damage="Each foe's damage, such as 1d6+1. Standard: unarmed",
        to_hit="What each foe adds to its attack. Standard: 0",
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
        damage: str | None = None,
        to_hit: Range[int, -99, 99] | None = None,
    ) -> Reply:
        who = caller(interaction)
        foes = Foes(count, hp, guard, rank, to_hit, damage)
        has_numbers = foes.are_throwaway or rank is not None
        return _posted(await turns.add(who, name, foes), who, GMS if has_numbers else TABLE)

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


COGS = (PoolCommands, InitiativeCommands, ConditionCommands, ItemCommands)
