"""The words in an answer's files, whatever they are packed in."""

import gzip
from io import BytesIO
from zipfile import ZipFile

from tests.flows.seen import Form
from tests.flows.test_printing import Paper


def decoded(data):
    """A PDF comes twice: as it is set, and in small letters with no space or line break."""
    if data.startswith(b"PK\x03\x04"):
        with ZipFile(BytesIO(data)) as members:
            return "\n".join(f"{n}\n{decoded(members.read(n))}" for n in members.namelist())
    if data.startswith(b"\x1f\x8b"):
        return decoded(gzip.decompress(data))
    if data.startswith(b"%PDF"):
        paper = Paper(data)
        return f"{paper.text}\n{paper.letters}"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return ""
    # Strictly, so that a new kind of file fails here and does not go unread.
    return data.decode()


async def attached(answer, *, only_public=False):
    messages = [] if isinstance(answer, Form) else [answer, *answer.followups]
    shown = [each for each in messages if not (only_public and each.private)]
    return "\n".join([decoded(await file.read()) for each in shown for file in each.files])
