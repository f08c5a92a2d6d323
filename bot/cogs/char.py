"""A character from creation to retirement."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe
from discord.ext import commands

from bot.cogs.options import (
    CHARACTER,
    Interaction,
    Suggestions,
    any_characters,
    character_option,
    matching,
    read_upload,
    suggests,
)
from bot.cogs.slash import command, offer
from bot.core.audiences import audience_of
from bot.features.builder import cards as builder_cards
from bot.features.builder import service as builder
from bot.features.characters import cards as character_cards
from bot.features.characters import service as characters
from bot.features.characters import sheet_card
from bot.features.history import cards as history_cards
from bot.features.history.service import page_of_history
from bot.features.history.undo import undo_latest
from bot.features.printing import cards as printing
from bot.features.transfer import character_file, images
from bot.features.transfer import service as transfer
from bot.ui.cards import GREEN, Card, Download, Reply, post, whisper
from bot.ui.interactions import caller
from bot.ui.markdown import escape
from bot.ui.replies import respond
from rules.core.refusal import Refusal
from rules.registry import RULESETS


@suggests
async def restorable(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await characters.restorable(caller(interaction)))


@suggests
async def playable(interaction: Interaction, typed: str) -> Suggestions:
    mine = await characters.of_player(caller(interaction), interaction.user.id)
    return matching(typed, [each.name for each in mine.characters if not each.retired])


@suggests
async def drafts(interaction: Interaction, typed: str) -> Suggestions:
    """Enter takes the first suggestion, so a new name comes before any draft that it begins."""
    found = matching(typed, await builder.draft_names(caller(interaction)))
    return list(dict.fromkeys(filter(None, (typed.strip(), *found))))


async def _list(interaction: Interaction, user_id: int | None) -> Reply:
    found = await characters.of_player(caller(interaction), user_id)
    return whisper(character_cards.list_card(found, user_id))


@app_commands.context_menu(name="Characters")
async def characters_menu(interaction: Interaction, member: discord.Member) -> None:
    await respond(interaction, _list(interaction, member.id))


class CharacterCommands(
    commands.GroupCog, name="char", description="Make, show and change characters"
):
    async def cog_load(self) -> None:
        offer(self.create, rules=RULESETS)
        offer(self.print_, blank=RULESETS)

    @command("Make a character, in one line or step by step")
    @describe(
        rules="Which rules? Leave it out to have them explained",
        name="The character's name, or a draft's to carry on with it",
        themes="Split by ; with ? for one to reveal in play: Sly Rogue; ?; ?",
        attributes="Such as STR 3, AGI 1, WIL -2",
        skills="Such as Brawn 1, Unarmed 2",
        abilities="Each with a rating or an MP cost: Swordplay 3",
        motives="Such as Loyalty 2",
        feats="Each with its cost: Tough 2: HP +4",
        npc="GM: a private character, free of budgets",
    )
    @autocomplete(name=drafts)
    async def create(
        self,
        interaction: Interaction,
        rules: str | None = None,
        name: str | None = None,
        themes: str | None = None,
        attributes: str | None = None,
        skills: str | None = None,
        abilities: str | None = None,
        motives: str | None = None,
        feats: str | None = None,
        npc: bool | None = None,
    ) -> Reply:
        options = {
            "name": name,
            "themes": themes,
            "attributes": attributes,
            "skills": skills,
            "abilities": abilities,
            "motives": motives,
            "feats": feats,
        }
        typed = {key: text for key, text in options.items() if text is not None}
        who = caller(interaction)
        return builder_cards.begun(await builder.create(who, rules, typed, npc), who)

    @command("Show a character's sheet")
    @describe(character=CHARACTER, private="Show it to you alone")
    @autocomplete(character=any_characters)
    async def show(
        self, interaction: Interaction, character: str | None = None, private: bool = False
    ) -> Reply:
        shown = await characters.show(caller(interaction), character, is_private=private)
        return post(sheet_card.card(shown), private=private)

    @command("List the campaign's characters, or one player's", name="list")
    @describe(player="Only this player's")
    async def list_(self, interaction: Interaction, player: discord.User | None = None) -> Reply:
        return await _list(interaction, player.id if player else None)

    @command("Choose the character that your commands mean")
    @describe(character="One of your own")
    @autocomplete(character=playable)
    async def use(self, interaction: Interaction, character: str) -> Reply:
        chosen = await characters.use(caller(interaction), character)
        return whisper(Card(f"You are playing **{escape(chosen.name)}**.", colour=GREEN))

    @command("Change a character, or spend their points")
    @character_option
    async def edit(self, interaction: Interaction, character: str | None = None) -> Reply:
        return whisper(builder_cards.card(await builder.edit(caller(interaction), character)))

    @command("Give a character a picture")
    @describe(image="A photo or a drawing, up to 10 MiB. Leave it out to remove the old one")
    @character_option
    async def portrait(
        self,
        interaction: Interaction,
        image: discord.Attachment | None = None,
        character: str | None = None,
    ) -> Reply:
        who = caller(interaction)
        subject, portrait_id = await characters.own_with_portrait_id(who, character)
        if image is None:
            return whisper(character_cards.portrait_card(subject, portrait_id))
        small = await read_upload(image, images.MOST_BYTES, "A portrait", images.shrink)
        return whisper(sheet_card.card(await characters.set_portrait(who, subject.id, small)))

    @command("See who changed what, and when")
    @character_option
    async def history(self, interaction: Interaction, character: str | None = None) -> Reply:
        who = caller(interaction)
        return whisper(history_cards.card(await page_of_history(who, character), who))

    @command("Take back the latest change to a sheet")
    @character_option
    async def undo(self, interaction: Interaction, character: str | None = None) -> Reply:
        who = caller(interaction)
        return history_cards.reply(await undo_latest(who, character), who)

    @command("Lay a character to rest, and keep them for good")
    @describe(note="How did their story end?")
    @character_option
    async def retire(
        self, interaction: Interaction, note: str = "", character: str | None = None
    ) -> Reply:
        return character_cards.retired(
            await characters.retire(caller(interaction), character, note)
        )

    @command("Delete a character, restorable for 30 days")
    @character_option
    async def delete(self, interaction: Interaction, character: str | None = None) -> Reply:
        return whisper(
            character_cards.delete_card(await characters.deletable(caller(interaction), character))
        )

    @command("Bring back a deleted or retired character")
    @describe(character="Who is coming back?")
    @autocomplete(character=restorable)
    async def restore(self, interaction: Interaction, character: str | None = None) -> Reply:
        return character_cards.restored(await characters.restore(caller(interaction), character))

    @command("GM: hand a character to another player")
    @describe(to="Their new player")
    @character_option
    async def give(
        self, interaction: Interaction, to: discord.User, character: str | None = None
    ) -> Reply:
        if to.bot:
            raise Refusal("A bot cannot play a character. Pick a person.")
        who = caller(interaction)
        given = await characters.give(who, character, to.id, to.display_name)
        return character_cards.given(given)

    @command("A sheet to print, as a PDF", name="print")
    @describe(
        character=CHARACTER,
        blank="An empty sheet for these rules",
        party="GM: every player's sheet, to hand out",
    )
    @autocomplete(character=any_characters)
    async def print_(
        self,
        interaction: Interaction,
        character: str | None = None,
        blank: str | None = None,
        party: bool = False,
    ) -> Reply:
        return await printing.sheets(caller(interaction), character, blank, party)

    @command("Download a character as a file")
    @character_option
    async def export(self, interaction: Interaction, character: str | None = None) -> Reply:
        exported, data, withheld = await transfer.export(caller(interaction), character)
        text = f"**{escape(exported.name)}**, for safe keeping or for /char import."
        if withheld:
            text += f"\n-# Stories left out, as told in channels closed to you: {withheld}"
        return whisper(
            Download(
                text, f"{character_file.file_stem(exported.name)}.json", data, audience_of(exported)
            )
        )

    @command("Bring in a character from a file", name="import")
    @describe(file="A file from /char export", name="A new name, if theirs is taken here")
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> Reply:
        who = caller(interaction)
        read = partial(character_file.read, new_name=name)
        portable = await read_upload(file, character_file.MOST_BYTES, "A character's file", read)
        return builder_cards.closed(await transfer.bring_in(who, portable), who)


COGS = (CharacterCommands,)
