"""What is really in the database, read past the bot."""

from sqlalchemy import URL, select, text

from bot import features
from bot.db import schema, stores, tables

features.import_all()

IN_A_CAMPAIGN = (
    *(stores.characters, stores.drafts, stores.requests, stores.milestones, stores.chronicle),
    *(stores.calls, stores.attempts, stores.attacks),
)
# Ids, times and dice.
INCIDENTAL = ("id", "undoes", "at", "party", "outcome", "showing")


async def everything(url: URL) -> dict[str, list[dict]]:
    async with schema.transaction(url) as connection:
        return {
            table.name: [
                dict(row)
                for row in (await connection.execute(table.select().order_by("id"))).mappings()
            ]
            for table in tables.metadata.sorted_tables
        }


class Stored:
    """One server's records, as of one moment."""

    @classmethod
    async def read(cls, connection, guild_id: int) -> Stored:
        async def records(store, condition):
            rows = await connection.execute(store.table.select().where(condition).order_by("id"))
            return [store.load(row) for row in rows]

        # Nobody can see an import that is still loading, and pruning removes it.
        is_whole = tables.campaigns.c.staging.is_distinct_from("loading")
        stored, is_ours = cls(), (tables.campaigns.c.guild_id == guild_id) & is_whole
        ours = select(tables.campaigns.c.id).where(is_ours)
        stored.campaigns = await records(stores.campaigns, is_ours)
        for store in IN_A_CAMPAIGN:
            setattr(
                stored, store.table.name, await records(store, store.table.c.campaign_id.in_(ours))
            )
        characters = [character.id for character in stored.characters]
        stored.history = await records(
            stores.history, tables.history.c.character_id.in_(characters)
        )
        return stored

    def character(self, name: str):
        [character] = [each for each in self.characters if each.name == name]
        return character

    def lines(self, start: str) -> list[str]:
        return [
            line for entry in self.history if (line := entry.event.headline()).startswith(start)
        ]

    def hp(self, name: str = "Tulkoth") -> int:
        character = self.character(name)
        return character.sheet.pool("HP", character.play_state).current

    def outline(self) -> dict[str, list[dict]]:
        """Without what is incidental, so that two servers which did the same are equal."""
        return {
            table: [_essential(record.as_json()) for record in records]
            for table, records in vars(self).items()
        }


def _essential(value):
    if not isinstance(value, dict):
        return value
    return {k: _essential(v) for k, v in value.items() if k.split("_")[-1] not in INCIDENTAL}


async def stored(url: URL, server) -> Stored:
    async with schema.transaction(url) as connection:
        return await Stored.read(connection, server.id)


async def execute(url: URL, *statements) -> None:
    """Change the database behind the bot's back."""
    async with schema.transaction(url, exclusive=True) as connection:
        for statement in statements:
            await connection.execute(text(statement) if isinstance(statement, str) else statement)
