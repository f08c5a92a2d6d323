"""Setting up a table: /campaign, /library."""

import discord
from discord.app_commands import AppCommandChannel, autocomplete, describe
from discord.ext import commands

from bot.cogs.options import Interaction, Suggestions, contents, matching, suggests
from bot.cogs.slash import command
from bot.features.campaigns import cards as campaign_cards
from bot.features.campaigns import panel, ruleset_settings
from bot.features.campaigns import service as campaigns
from bot.features.campaigns.service import Gm
from bot.features.library import cards as library_cards
from bot.features.library import service as library
from bot.features.transfer import cards as transfer_cards
from bot.features.transfer import exporting, importing, parts
from bot.ui.cards import Card, Reply, open_form, post, whisper
from bot.ui.interactions import caller
from bot.ui.markdown import escape
from rules.core.library import Shelf
from rules.core.refusal import Refusal

Mentionable = discord.Member | discord.User | discord.Role
PLACE = "A channel or a category. Threads follow their channel"


@suggests
async def live_campaigns(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await campaigns.names(caller(interaction)))


@suggests
async def deleted_campaigns(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await campaigns.names(caller(interaction), deleted=True))


@suggests
async def shelved(interaction: Interaction, typed: str) -> Suggestions:
    shelves = await library.show(caller(interaction))
    kind = interaction.namespace.kind
    return matching(typed, getattr(shelves, kind) if kind in library.SHELVES else ())


def _gm(chosen: Mentionable | None) -> Gm | None:
    return Gm(chosen.id, isinstance(chosen, discord.Role)) if chosen else None


class CampaignCommands(
    commands.GroupCog, name="campaign", description="The table's GMs, rules and channels"
):
    @command("The rules in force, the GMs and the channels")
    async def show(self, interaction: Interaction) -> Reply:
        return post(campaign_cards.card(await campaigns.show(caller(interaction))))

    @command("GM: change the campaign's rules")
    async def settings(self, interaction: Interaction) -> Reply:
        return whisper(panel.panel_card(await ruleset_settings.panel(caller(interaction))))

    @command("Name or remove a GM")
    @describe(add="A user or a role", remove="A user or a role")
    async def gm(
        self,
        interaction: Interaction,
        add: Mentionable | None = None,
        remove: Mentionable | None = None,
    ) -> Reply:
        if isinstance(add, discord.abc.User) and add.bot:
            raise Refusal("A bot cannot be the GM. Pick a person or a role.")
        campaign = await campaigns.change_gms(
            caller(interaction), _gm(add), _gm(remove), getattr(add, "display_name", "")
        )
        unpingable = isinstance(add, discord.Role) and not (
            add.mentionable or interaction.app_permissions.mention_everyone
        )
        return post(campaign_cards.gms_card(campaign, caller(interaction), unpingable=unpingable))

    @command("Manage Server: start another campaign on this server")
    @describe(name="Its name", channel=PLACE)
    async def create(
        self, interaction: Interaction, name: str, channel: AppCommandChannel | None = None
    ) -> Reply:
        overview = await campaigns.create(
            caller(interaction), name, channel.id if channel else None
        )
        return post(campaign_cards.card(overview, f"Created by {interaction.user.mention}"))

    @command("Manage Server: choose the campaign that a channel or category plays")
    @describe(campaign="Which campaign", channel=f"{PLACE}. Leave it out for this one")
    @autocomplete(campaign=live_campaigns)
    async def bind(
        self, interaction: Interaction, campaign: str, channel: AppCommandChannel | None = None
    ) -> Reply:
        who = caller(interaction)
        overview = await campaigns.bind(
            who, campaign, channel.id if channel else who.parent_id or who.channel_id
        )
        return post(campaign_cards.card(overview, f"Bound by {interaction.user.mention}"))

    @command("GM: rename this channel's campaign")
    @describe(name="Its new name")
    async def rename(self, interaction: Interaction, name: str) -> Reply:
        campaign = await campaigns.rename(caller(interaction), name)
        return post(Card(f"This campaign is now **{escape(campaign.name)}**."))

    @command("GM: delete this channel's campaign, restorable for 30 days")
    async def delete(self, interaction: Interaction) -> Reply:
        return open_form(campaign_cards.delete_form(await campaigns.deletable(caller(interaction))))

    @command("Bring back a deleted campaign")
    @describe(campaign="Which one")
    @autocomplete(campaign=deleted_campaigns)
    async def restore(self, interaction: Interaction, campaign: str | None = None) -> Reply:
        overview = await campaigns.restore(caller(interaction), campaign)
        return post(campaign_cards.card(overview, f"Restored by {interaction.user.mention}"))

    @command("GM: download the whole campaign as a file")
    async def export(self, interaction: Interaction) -> Reply:
        return transfer_cards.exported(await exporting.export(caller(interaction)))

    @command("Manage Server: bring in a campaign from a file, after a preview", name="import")
    @describe(
        file="A file from /campaign export",
        **{f"part{n}": "Only if the export came in parts" for n in range(2, parts.MOST_PARTS + 1)},
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        part2: discord.Attachment | None = None,
        part3: discord.Attachment | None = None,
        part4: discord.Attachment | None = None,
        part5: discord.Attachment | None = None,
        part6: discord.Attachment | None = None,
        part7: discord.Attachment | None = None,
        part8: discord.Attachment | None = None,
        part9: discord.Attachment | None = None,
        part10: discord.Attachment | None = None,
    ) -> Reply:
        who = caller(interaction)
        files = (file, part2, part3, part4, part5, part6, part7, part8, part9, part10)
        uploads = (await contents(f, parts.PART_BYTES, "A campaign's file") for f in files if f)
        preview = await importing.preview(who, await importing.stage(who, uploads))
        return whisper(transfer_cards.preview_card(preview, "none", who))


class LibraryCommands(
    commands.GroupCog, name="library", description="The campaign's feats, abilities and ladders"
):
    @command("See what players can pick from", name="list")
    async def list_(self, interaction: Interaction) -> Reply:
        return whisper(library_cards.card(await library.show(caller(interaction))))

    @command("GM: add entries, typed or pasted from a spreadsheet")
    @describe(kind="What are they?", entries="Leave it out for a form that takes many lines")
    async def add(self, interaction: Interaction, kind: Shelf, entries: str | None = None) -> Reply:
        if entries is None:
            await library.show(caller(interaction), to_change=True)
            return open_form(library_cards.form(kind))
        pasted = await library.add(caller(interaction), kind, entries)
        return whisper(library_cards.added_card(kind, pasted))

    @command("GM: remove an entry. Characters who have it keep it")
    @describe(kind="What is it?", name="Its name")
    @autocomplete(name=shelved)
    async def remove(self, interaction: Interaction, kind: Shelf, name: str) -> Reply:
        removed = await library.remove(caller(interaction), kind, name)
        return whisper(Card(f"📚 Removed **{escape(removed)}**. Characters who have it keep it."))


COGS = (CampaignCommands, LibraryCommands)
