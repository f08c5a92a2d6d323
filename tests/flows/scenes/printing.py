from unittest.mock import patch

from bot.features.printing import service


async def play(table):
    with patch.object(service, "MOST_WORK", 1):
        await table.gm.slash("char print", party=True)
