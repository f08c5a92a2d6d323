"""From a campaign's file to records that are fit to store. This runs in a worker.

The records keep the file's numbers for ids, and each refers only to those before it.
"""

import pickle
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bot import features
from bot.core.seat import MOST_REMEMBERED
from bot.db.kinds import Tale
from bot.db.records import UNSAVED, Character, Entry, Moment, Record, Request
from bot.features.characters.limits import MOST_A_CAMPAIGN, MOST_A_PLAYER
from bot.features.requests.kinds import RequestView
from bot.features.requests.service import MOST_OPEN
from bot.features.transfer import campaign_lines as lines
from bot.features.transfer import links, parts, vetting
from bot.features.transfer.campaign_lines import LINES, Line, Row
from bot.features.transfer.queries import NO_STORY, TOLD_ELSEWHERE, TOLD_THERE
from bot.features.transfer.workspace import spool
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import fold, listing, quote
from rules.core.values import Json, Value

# A batch is stored in one transaction, which other servers may be waiting behind.
BATCH_LINES = 100
BATCH_BYTES = 500_000
MOST_REQUESTS = 10 * MOST_A_CAMPAIGN


class Unpacked(NamedTuple):
    """What is known only once the whole file has been read."""

    campaign: Json
    # By a character's number.
    pictured: set[int]
    waiting_reveals: Counter[int]


class Known(NamedTuple):
    """A character whom later lines are held to. Packed, since there may be many large ones."""

    name: str
    kind: tuple[str, bool]
    sheet_text: int
    packed: bytes


def _kind(sheet: Sheet) -> tuple[str, bool]:
    return sheet.rules, sheet.npc


def _text(sheet: Sheet) -> int:
    return hash(sheet.model_dump_json())


class Unpacker:
    def __init__(self) -> None:
        self.campaign: Json = {}
        self.names: dict[int, str] = {}
        self.characters: dict[int, Known] = {}
        self.npcs: set[int | None] = set()
        self.pictured: set[int] = set()
        self.waiting_reveals: Counter[int] = Counter()
        self.last_sheets: dict[int, int] = {}
        # For each table, the character that each numbered line is about.
        self.numbered: defaultdict[str, dict[int, int | None]] = defaultdict(dict)
        self.counts: Counter[object] = Counter()

    def _count(self, what: object, most: int, refusal: str) -> None:
        self.counts[what] += 1
        if self.counts[what] > most:
            raise Refusal(refusal)

    def take(self, line: Line) -> Record | None:
        if isinstance(line, lines.CampaignLine):
            self._count(line.type, 1, "A file holds one campaign.")
            vetting.banned(line.banned)
            vetting.settings(line.setting_overrides)
            if not fold(line.name):
                raise Refusal("name: It cannot be blank.")
            self.campaign = line.stored()
        elif isinstance(line, lines.PersonLine):
            self._count(
                line.type, MOST_REMEMBERED, f"A file names at most {MOST_REMEMBERED:,} people."
            )
            self.names[line.id] = line.name
        elif isinstance(line, Row):
            return self._record(line)
        return None

    def _record(self, line: Row) -> Record:
        about = getattr(line, "character_id", None)
        links.relinked(line, lambda table, number: self._earlier(table, number, about))
        fields = line.stored() | self._derived(line)
        if "campaign_id" in line.store.record.model_fields:
            fields["campaign_id"] = UNSAVED
        record: Record = line.store.record.model_validate(fields)
        if record.id in (numbered := self.numbered[line.store.table.name]):
            raise Refusal(f"number: An earlier {line.type} line has {record.id} too.")
        if record.id:
            numbered[record.id] = about
        self._check(record)
        if isinstance(line, lines.Told) and links.holds_story(record, self.npcs):
            place = TOLD_ELSEWHERE if line.told_elsewhere else TOLD_THERE
            return record.model_copy(update={"channel_id": place})
        return record

    def _earlier(self, table: str, number: int, about: int | None) -> int:
        if number not in self.numbered[table]:
            raise Refusal(
                f"It refers to number {number} of the {table}, which no earlier line has."
            )
        if about and self.numbered[table][number] not in (None, about):
            raise Refusal(f"It refers to number {number} of the {table}, another character's.")
        return number

    def _derived(self, line: Row) -> Json:
        """What a file is not asked for, since it could only get it wrong."""
        match line:
            case lines.CharacterLine(sheet=sheet):
                return {"name": sheet.name, "key": fold(sheet.name), "grace_ended": True}
            case lines.LibraryLine():
                self._count(line.type, 1, "A campaign has one library.")
                vetting.library(line.library)
            case lines.PortraitLine():
                self._count((line.type, line.character_id), 1, "A character has one portrait.")
                self.pictured.add(line.character_id)
                return {"image": vetting.portrait(line.image)}
            case lines.MilestoneLine(raised_defaults=raised):
                vetting.within_limits(line.step, "step")
                vetting.settings(
                    {
                        rules: {key: old for key, (old, _) in raised[rules].items()}
                        for rules in raised
                    }
                )
            case lines.HistoryLine():
                return {"is_play": line.event.is_play}
            case lines.ChronicleLine():
                return {"channel_id": None}
            case lines.RequestLine():
                return {"channel_id": NO_STORY}
        return {}

    def _check(self, record: Record) -> None:
        if isinstance(record, Character):
            self._check_character(record)
        elif isinstance(record, Request):
            self._check_request(record)
        elif isinstance(record, Entry | Moment):
            vetting.within_limits(record.event, "event")
        if isinstance(record, Moment) and not isinstance(record.event, Tale):
            raise Refusal(f"event: The chronicle does not tell of {quote(record.event.kind)}.")
        if isinstance(record, Entry):
            self._require_theirs(record.character_id, record)
            if record.after:
                self.last_sheets[record.character_id] = _text(record.after)

    def _check_character(self, character: Character) -> None:
        sheet, player = character.sheet, character.owner_id
        self._count(
            "characters", MOST_A_CAMPAIGN, f"A campaign holds {MOST_A_CAMPAIGN} characters."
        )
        self._count(("name", character.key), 1, f"Two characters are called {quote(sheet.name)}.")
        if sheet.npc != (player is None):
            raise Refusal("player: An NPC has none, and every other character has one.")
        if player:
            self._count(
                ("plays", player), MOST_A_PLAYER, f"A player holds {MOST_A_PLAYER} characters."
            )
        else:
            self.npcs.add(character.id)
        vetting.character(sheet, character.play_state)
        packed = zlib.compress(pickle.dumps(character))
        self.characters[character.id] = Known(sheet.name, _kind(sheet), _text(sheet), packed)

    def _require_theirs(self, number: int, holder: Value) -> None:
        known = self.characters[number]
        for name, held in holder:
            if isinstance(held, Sheet) and _kind(held) != known.kind:
                raise Refusal(f"{name}: That is not the kind of sheet that {known.name} has.")

    def _check_request(self, request: Request) -> None:
        self._count("requests", MOST_REQUESTS, f"A file holds {MOST_REQUESTS:,} requests.")
        if request.status != "sealed":
            refusal = f"A player has at most {MOST_OPEN} open requests."
            self._count(("asks", request.user_id), MOST_OPEN, refusal)
        vetting.within_limits(request.change, "asks")
        view = RequestView(request, None)
        if number := request.character_id:
            self._require_theirs(number, request.change)
            view = RequestView(
                request, pickle.loads(zlib.decompress(self.characters[number].packed))
            )
            self.waiting_reveals[number] += view.change.holds_slot
        vetting.request(view)

    def finish(self) -> Unpacked:
        if not self.campaign:
            raise Refusal("That file has no campaign line.")
        for number, known in self.characters.items():
            if self.last_sheets.get(number) != known.sheet_text:
                raise Refusal(
                    f"The history of {known.name} does not end in the sheet that they have."
                )
        campaign = self.campaign | {"member_names": self.names}
        return Unpacked(campaign, self.pictured, self.waiting_reveals)


def _line(text: bytes) -> Line:
    fields = parts.parsed(text)
    if (kind := LINES.get(str(fields.pop("type", None)))) is None:
        raise Refusal(f"type: It must be {listing(LINES, 'or', most=len(LINES))}.")
    try:
        return kind.parse(fields)
    except RecursionError as error:
        raise Refusal("It is nested too deeply.") from error


def unpack(paths: Sequence[Path], records: Path) -> Unpacked:
    """Spools batches of records, each with the type of its line."""
    features.import_all()
    records.unlink(missing_ok=True)
    unpacker = Unpacker()
    batch: list[tuple[str, Record]] = []
    size = 0
    for place, text in parts.read(paths):
        try:
            if record := unpacker.take(line := _line(text)):
                batch.append((line.type, record))
        except Refusal as refusal:
            raise Refusal(f"{place}: {refusal}") from refusal
        size += len(text)
        if len(batch) >= BATCH_LINES or size >= BATCH_BYTES:
            spool(records, batch)
            batch = []
            size = 0
    spool(records, batch)
    return unpacker.finish()
