"""What needs no server works in a direct message, whose payload has a user and no member."""

from tests.flows.table import VEX


async def test_help_rules_dice_and_privacy_work_there(host, discord):
    async with host.bot():
        for _ in range(2):
            _, _, ann, _ = await discord.new_server()
            await ann.slash("char create", **VEX)
        offered = {command["name"] for command in discord.commands if 1 in command["contexts"]}
        assert offered == {"help", "rules", "privacy", "roll"}

        alone = discord.member(None, ann.id)
        assert "/char create" in await alone.slash("help")
        assert "Sly Rogue" not in (await alone.autocomplete("roll", "what", "")).choices
        assert "Book" in await alone.slash("rules", topic="Themes")
        assert "4" in await alone.slash("roll", what="3d1+1")
        assert "on a server" in await alone.slash("roll", what="d6", save_as="Luck")

        held = await alone.slash("privacy")
        assert "2 characters" in held
        assert list(held.buttons) == ["Download", "Erase"]
        assert (await alone.click(held, "Download")).files
        await alone.click(await alone.click(held, "Erase"), "Erase for good")
        assert "no character" in await ann.slash("char show")
