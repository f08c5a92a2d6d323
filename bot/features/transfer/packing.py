"""From a campaign's rows to its file. This runs in a worker."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bot import features
from bot.db.kinds import Event
from bot.db.records import Campaign, Character, Entry, Moment, Record, Request
from bot.db.store import Unreadable
from bot.features.transfer import links, parts
from bot.features.transfer.campaign_lines import PEOPLE, ROWS, CampaignLine, Line, PersonLine, Row
from bot.features.transfer.workspace import spooled
from rules.core.refusal import Refusal
from rules.core.values import Json


class Exporter(NamedTuple):
    user_id: int
    channel_id: int
    readable_channels: frozenset[int]


class Packed(NamedTuple):
    paths: list[Path]
    # How many stories were told where the exporter cannot read.
    withheld: int


class Packer:
    def __init__(self, exporter: Exporter) -> None:
        self.exporter = exporter
        # For each table, from a row's id to its number in the file.
        self.numbers: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self.npcs: set[int | None] = set()
        self.people: set[int] = set()
        self.withheld = 0

    def lines(
        self, campaign: Campaign, records: Iterable[tuple[type[Row], Record]]
    ) -> Iterator[Line]:
        yield CampaignLine.of(campaign)
        for kind, record in records:
            if line := self._line(kind, record):
                self.people.update(getattr(line, name, None) or 0 for name in PEOPLE)
                yield line
        for user_id in sorted(self.people & campaign.member_names.keys()):
            yield PersonLine(id=user_id, name=campaign.member_names[user_id])

    def _line(self, kind: type[Row], record: Record) -> Row | None:
        more = {}
        if isinstance(record, Character) and record.owner_id is None:
            self.npcs.add(record.id)
        if isinstance(record, Entry | Moment | Request):
            if (readable := self._as_readable(record)) is None:
                return None
            is_elsewhere = record.channel_id != self.exporter.channel_id
            more["told_elsewhere"] = is_elsewhere and links.holds_story(readable, self.npcs)
            record = readable
        numbers = self.numbers[kind.store.table.name]
        numbers[record.id] = len(numbers) + 1
        record = links.relinked(record, lambda table, old: self.numbers[table].get(old))
        return kind.of(record.model_copy(update={"id": len(numbers)}), **more)

    def _as_readable(self, record: Entry | Moment | Request) -> Record | None:
        if isinstance(record, Request):
            teller: int | None = record.user_id
        else:
            teller = record.asked_by if isinstance(record, Entry) else record.told_by
        may_read = (
            teller == self.exporter.user_id or record.channel_id in self.exporter.readable_channels
        )
        if not may_read and links.holds_story(record, self.npcs):
            # History repeats the chronicle's stories, which are counted once.
            self.withheld += not isinstance(record, Entry)
            if isinstance(record, Moment) and links.is_all_story(record, self.npcs):
                return None
        if isinstance(record, Request):
            return record if may_read else record.replace(change=links.untold(record.change))
        # An undo holds the event that it took back, whose story was told somewhere else.
        is_second_hand = any(isinstance(held, Event) for _, held in record.event)
        if may_read and not is_second_hand:
            return record
        return record.model_copy(update={"event": links.untold(record.event)})


def _records(rows: Path) -> Iterator[tuple[type[Row], Record]]:
    kinds = {kind.type: kind for kind in ROWS}
    for name, batch in spooled(rows):
        try:
            yield from ((kinds[name], kinds[name].store.read(row)) for row in batch)
        except Unreadable as damage:
            raise Refusal(str(damage)) from damage


def _as_json(line: Line) -> Json:
    return {"type": line.type, **line.model_dump(mode="json")}


def pack(campaign: Campaign, rows: Path, exporter: Exporter, part_bytes: int) -> Packed:
    features.import_all()
    packer = Packer(exporter)
    lines = map(_as_json, packer.lines(campaign, _records(rows)))
    return Packed(parts.write(lines, rows.parent, part_bytes), packer.withheld)
