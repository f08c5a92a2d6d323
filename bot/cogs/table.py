"""Commands for the whole table."""

from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, describe
from discord.ext import commands

from bot.cogs.options import Interaction, Suggestions, own_characters, suggests
from bot.cogs.slash import command
from bot.features.campaigns import service as campaigns
from bot.features.characters import cards as character_cards
from bot.features.characters import service as characters
from bot.features.help import cards as help_cards
from bot.features.help.topics import topics_about
from bot.features.milestones import cards as milestone_cards
from bot.features.milestones import service as milestones
from bot.features.milestones.service import Preview
from bot.features.privacy import cards as privacy_cards
from bot.features.privacy import service as privacy
from bot.features.requests import cards as request_cards
from bot.features.requests import service as requests
from bot.ui.cards import Reply, post, whisper
from bot.ui.interactions import caller
from rules.core.settings import Step


@suggests
async def topics(interaction: Interaction, typed: str) -> Suggestions:
    return topics_about(typed)


class TableCommands(commands.Cog):
    @command("GM: grant a milestone. Player: spend your gains, or ask for one")
    @describe(
        character="One character. A GM leaves it out for the whole party",
        milestone="A title, such as The fall of the Iron Duke",
        levels="Levels or tiers to gain: 1, unless points or slots is given",
        points="A small step: points for characters built from a pool",
        slots="A small step: new undetermined Themes",
    )
    @autocomplete(character=own_characters)
    async def levelup(
        self,
        interaction: Interaction,
        character: str | None = None,
        milestone: str = "",
        levels: Range[int, 1, 99] | None = None,
        points: Range[int, 1, 999] | None = None,
        slots: Range[int, 1, 20] | None = None,
    ) -> Reply:
        step = Step(levels or int(not (points or slots)), points or 0, slots or 0)
        seen = await milestones.propose(caller(interaction), character, milestone, step)
        card = (
            milestone_cards.preview_card(seen)
            if isinstance(seen, Preview)
            else milestone_cards.progress_card(seen)
        )
        return whisper(card)

    @command("Everyone at a glance")
    async def party(self, interaction: Interaction) -> Reply:
        return post(character_cards.party_card(await characters.party(caller(interaction))))

    @command("Requests that are waiting for the GM")
    async def pending(self, interaction: Interaction) -> Reply:
        who = caller(interaction)
        return whisper(request_cards.pending_card(await requests.pending(who), who))

    @command("How to begin", name="help")
    @describe(topic="Leave it out to begin at the beginning")
    @app_commands.choices(topic=[Choice(name=topic, value=topic) for topic in help_cards.HELP])
    async def help_(self, interaction: Interaction, topic: str | None = None) -> Reply:
        topic = topic or ("GMs" if (await campaigns.show(caller(interaction))).is_gm else "Players")
        return whisper(help_cards.help_card(topic))

    @command("Look up a formula or a ruling")
    @describe(topic="Such as Themes, Contests or bloodied")
    @autocomplete(topic=topics)
    async def rules(self, interaction: Interaction, topic: str) -> Reply:
        return whisper(help_cards.rules_card(topic))

    @command("See, download or erase what is stored about you")
    async def privacy(self, interaction: Interaction) -> Reply:
        held = await privacy.stored_data(caller(interaction), everywhere=False)
        return whisper(privacy_cards.card(held, everywhere=False))


COGS = (TableCommands,)
