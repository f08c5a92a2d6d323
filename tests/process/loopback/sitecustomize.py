"""Points discord.py at the stand-in before the program starts.

Python imports this module by itself when its folder is on PYTHONPATH, so the product needs no
switch for tests.
"""

import os
import sys


def redirect(port: int) -> None:
    import discord
    import yarl

    origin = f"127.0.0.1:{port}"
    discord.http.Route.BASE = f"http://{origin}/api/v10"
    # The same class today. Named here so that a release that splits them cannot slip past.
    discord.webhook.async_.Route.BASE = f"http://{origin}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{origin}/gateway")
    discord.Asset.BASE = f"http://{origin}/cdn"


try:
    redirect(int(os.environ["STANDIN_PORT"]))
except Exception as error:  # noqa: BLE001
    # Python would only print the error and carry on, and the program would call the real Discord.
    sys.stderr.write(f"Cannot point discord.py at the stand-in on STANDIN_PORT: {error!r}\n")
    sys.stderr.flush()
    os._exit(70)
