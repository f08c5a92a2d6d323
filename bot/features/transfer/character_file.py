"""The character file: docs/export-format.md in code."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Mapping

from bot.core import workers
from bot.db.records import Character
from bot.features.characters.arrivals import PortableCharacter
from bot.features.transfer import images, vetting
from rules.core.refusal import Refusal
from rules.core.text import NAME_LENGTH, quote, required
from rules.core.values import Json

FORMAT = "untold-character"
VERSION = 2
MOST_BYTES = 1024 * 1024


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-") or "character"


def write(character: Character, portrait: bytes | None, stories: Mapping[str, str]) -> bytes:
    portable = PortableCharacter(
        sheet=character.sheet,
        condition=character.play_state,
        saved_rolls=character.saved_rolls,
        retired=character.retired,
        note=character.note,
        stories={theme: stories.get(theme, "") for theme in character.revealed},
        portrait=b64encode(portrait or b"").decode(),
    )
    document: Json = {"format": FORMAT, "version": VERSION, **portable.as_json()}
    return f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode()


def read(data: bytes, new_name: str | None = None) -> PortableCharacter:
    """A legal character, or a refusal that names the field. Slow with a portrait: use a thread."""
    document = decode(data)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise Refusal(f"format: That is not a file from /char export, which says {quote(FORMAT)}.")
    if (version := str(document.pop("version", None))) not in map(str, range(1, VERSION + 1)):
        raise Refusal(f"version: This bot reads up to version {VERSION}, not {quote(version)}.")
    # A character belongs to whoever imports it.
    document.pop("owner", None)
    portable = PortableCharacter.parse(document)
    sheet = portable.sheet
    if new_name is not None:
        sheet = sheet.replace(name=required(new_name, "The name", NAME_LENGTH))
    vetting.character(sheet, portable.condition)
    return portable.replace(sheet=sheet, portrait=_portrait(portable.portrait))


def decode(data: bytes) -> object:
    try:
        # Given bytes, json reads UTF-8, 16 and 32, with or without a byte order mark.
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}" if b"\n" in data.strip() else f"column {error.pos + 1}"
        raise Refusal(f"That file is cut off or is not JSON: see {where}.") from error
    except UnicodeDecodeError as error:
        raise Refusal("That file is not Unicode text. Save it as UTF-8, and try again.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("That file holds a number or a nesting that no export has.") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"{quote(key)} is in the file twice. Keep one of them.")
        found[key] = value
    return found


def _portrait(text: str) -> str:
    try:
        return b64encode(images.shrink(b64decode(text))).decode() if text else ""
    except workers.Busy:
        raise
    except (Refusal, ValueError) as error:
        raise Refusal('portrait: That is no whole image. Set it to "" to do without.') from error
