"""Choosing what to print, as far as the caller may see it and one worker can set it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.core import roster
from bot.core.audiences import Audience, audience_of, caller_alone
from bot.core.roster import Who
from bot.core.seat import Seat, reads
from bot.db.records import Character
from bot.features.characters import service as characters
from bot.features.chronicle import service as chronicle
from bot.features.printing import layout
from bot.features.printing.press import Job, texts_in
from bot.features.themes.reveal import Reveal
from rules.core.refusal import Refusal
from rules.core.text import signed
from rules.core.values import Json

# A worker's memory goes with the pages that it sets. Work is counted in letters, with an
# allowance for each line, portrait and sheet.
MOST_WORK = 240_000
LINE_WORK = 60
PORTRAIT_WORK = 3_000
SHEET_WORK = 16_000


class Order(NamedTuple):
    title: str
    job: Job
    audience: Audience
    # Where the next volume starts, or 0 after the last.
    rest: int = 0
    has_secrets: bool = False
    # How many of a book's entries are left out, or have lost their story.
    withheld: int = 0


@dataclass
class Volume:
    """Takes things until it is full. Its first always fits."""

    seat: Seat
    work: int = 0
    portraits: dict[str, bytes] = field(default_factory=dict)

    @property
    def is_full(self) -> bool:
        return self.work >= MOST_WORK

    def take(self, item: Json) -> Json:
        lines = (line for text in texts_in(item) for line in text.splitlines())
        self.work += sum(len(line) + LINE_WORK for line in lines)
        return item

    async def take_portrait(self, character: Character) -> None:
        if image := await characters.portrait_of(self.seat, character):
            self.portraits[layout.portrait_name(character)] = image
            self.work += PORTRAIT_WORK

    async def take_sheet(self, character: Character, sealed: Sequence[str] = ()) -> Json:
        await self.take_portrait(character)
        self.work += SHEET_WORK
        return self.take(layout.sheet(character, self.seat.campaign, sealed))

    def job(self, template: Literal["sheets", "book"], title: str, **data: object) -> Job:
        printed = {"campaign": self.seat.campaign.name, "date": layout.date(self.seat.now)}
        return Job(template, {"title": title, **printed, **data}, self.portraits)


@reads
async def sheet(seat: Seat, who: Who) -> Order:
    character = await roster.visible(seat, who)
    held = (await characters.sheet_view(seat, character, with_secrets=True)).held
    sealed = [
        f"{view.change.theme} {signed(view.change.rating)}"
        for view in held
        if view.request.status == "sealed" and isinstance(view.change, Reveal)
    ]
    volume = Volume(seat)
    job = volume.job("sheets", character.name, sheets=[await volume.take_sheet(character, sealed)])
    audience = caller_alone(seat.caller) if sealed else audience_of(character)
    return Order(character.name, job, audience, has_secrets=bool(sealed))


@reads
async def blank(seat: Seat, rules: str) -> Order:
    ruleset = seat.ruleset(rules)
    new = ruleset.new_sheet(seat.campaign.creation_settings(rules)).filled()
    empty = layout.blank_sheet(new)
    title = f"{empty['game']} sheet"
    job = Volume(seat).job("sheets", title, sheets=[empty])
    return Order(title, job, audience_of(new))


@reads
async def party(seat: Seat, start: int = 0) -> Order:
    """For handing out, so it holds no NPC and no sealed Theme."""
    seat.require_gm("print the whole party")
    start = max(0, start)
    members = [each for each in await roster.everyone(seat) if each.owner_id and not each.retired]
    if not members[start:]:
        raise Refusal("There is nobody to print. Players make theirs with /char create.")
    volume = Volume(seat)
    sheets: list[Json] = []
    for member in members[start:]:
        taken = await volume.take_sheet(await roster.find(seat, member.id))
        # The fullest sheet is a volume's work by itself, so it waits for the next.
        if sheets and volume.is_full:
            break
        sheets.append(taken)
    rest = start + len(sheets) if members[start + len(sheets) :] else 0
    title = f"{seat.campaign.name}, the party"
    return Order(title, volume.job("sheets", title, sheets=sheets), caller_alone(seat.caller), rest)


@reads
async def book(seat: Seat, character_id: int, start: int = 0) -> Order:
    """The cast and then the story are one sequence, and `start` is a place in it."""
    subject = await roster.visible(seat, character_id) if character_id else None
    players = [each.id for each in await roster.everyone(seat) if each.owner_id]
    everyone = [subject.id] if subject else players
    volume = Volume(seat)
    cast, story = [], []
    place = max(0, start)
    while place < len(everyone) and not volume.is_full:
        character = await roster.find(seat, everyone[place])
        await volume.take_portrait(character)
        cast.append(volume.take(layout.cast_member(character, seat.campaign)))
        place += 1
    withheld = 0
    async for told in chronicle.onwards(seat, subject, max(0, place - len(everyone))):
        if volume.is_full:
            break
        withheld += told.is_withheld
        if told.sentence:
            story.append(volume.take(layout.passage(told)))
        place += 1
    else:
        place = place if place < len(everyone) else 0
    title = subject.name if subject else seat.campaign.name
    job = volume.job(
        "book", title, cast=cast, story=story, continued=start > 0, continues=place > 0
    )
    return Order(title, job, caller_alone(seat.caller), place, withheld=withheld)
