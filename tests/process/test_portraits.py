"""Large pictures, and the real process's memory."""

import asyncio
import re
import struct
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tests.process.actors import Upload
from tests.process.test_faults import seat_tulkoth


def blank_webp(side):
    """A few bytes that claim a canvas of any size."""
    Image.new("RGB", (1, 1)).save(file := BytesIO(), "WEBP", lossless=True)
    data = file.getvalue()
    return data[:21] + struct.pack("<I", (side - 1) | (side - 1) << 14) + data[25:]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
async def test_huge_pictures_at_once_leave_the_bot_small(host, discord):
    Image.new("RGB", (8160, 6144), "red").save(photo := BytesIO(), "JPEG")
    files = [Upload("me.jpg", photo.getvalue()), *[Upload("me.webp", blank_webp(7071))] * 3]
    async with host.bot() as bot:
        bob = (await seat_tulkoth(discord)).bob
        kept, *refused = await asyncio.gather(
            *(bob.slash("char portrait", image=file) for file in files)
        )
        status = Path(f"/proc/{bot.pid}/status").read_text()
        loaded = Path(f"/proc/{bot.pid}/maps").read_text()
    assert "Tulkoth" in kept
    assert all("13 megapixels" in answer for answer in refused)
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) < 200 * 1024
    assert "/PIL/" not in loaded
