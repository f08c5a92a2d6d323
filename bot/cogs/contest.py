"""Full contests, and severe checks."""

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from bot.cogs.options import Interaction, character_option
from bot.cogs.roll import FIT, fit_option, opposition, terms
from bot.cogs.slash import command, offer
from bot.features.contests import cards as contest_cards
from bot.features.contests import service as contests
from bot.features.contests.service import AlreadyInContest, Challenge
from bot.ui.cards import Card, Reply, post
from bot.ui.interactions import caller
from bot.ui.replies import notice
from rules.core.rolls import Fit
from rules.mechanics.contests import MOST_EFFECT, Contestant
from rules.registry import RULESETS


class ContestCommands(commands.GroupCog, name="contest", description="Samsara's full contests"):
    @command("Begin a full contest against a rating or a character")
    @describe(
        what="Your approach: traits or a Theme",
        against="A rating such as 9, or a character",
        stakes="What hangs on it, such as Who holds the bridge",
        effect="Multiplies the checks that each roll gives. Standard: 1",
        fit=FIT,
    )
    @fit_option
    @autocomplete(what=terms, against=opposition)
    @character_option
    async def start(
        self,
        interaction: Interaction,
        what: str,
        against: str,
        stakes: str = "",
        effect: Range[int, 1, MOST_EFFECT] = 1,
        fit: str | None = None,
        character: str | None = None,
    ) -> Reply:
        who = caller(interaction)
        challenge = Challenge(what, against, effect, Fit.named(fit), stakes)
        started = await contests.start(who, character, challenge)
        if isinstance(started, AlreadyInContest):
            note = Card(notice("That contest is still on. It must end before another begins."))
            return contest_cards.posted(started.view, who)._replace(private_followup=note)
        return contest_cards.posted(started, who)


class ChecksCommands(commands.Cog):
    async def cog_load(self) -> None:
        games = (each.sheet for each in RULESETS.values())
        spheres = (name for game in games if issubclass(game, Contestant) for name in game.spheres)
        offer(self.checks, sphere=spheres)

    @command("Show a character's severe checks. A GM can set or clear them")
    @describe(
        count="How many. 0 clears them, and leaving it out shows them",
        sphere="Leave it out for every roll",
    )
    @character_option
    async def checks(
        self,
        interaction: Interaction,
        character: str | None = None,
        count: Range[int, 0, 99] | None = None,
        sphere: str | None = None,
    ) -> Reply:
        if count is None:
            checked = await contests.checks_of(caller(interaction), character)
        else:
            checked = await contests.set_checks(caller(interaction), character, count, sphere)
        return post(contest_cards.checks_card(checked))


COGS = (ContestCommands, ChecksCommands)
