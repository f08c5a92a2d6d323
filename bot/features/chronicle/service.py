"""Reading the chronicle, and a GM's notes and removals."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from math import ceil
from typing import Literal, NamedTuple

from bot.core import chronicle, roster
from bot.core.audiences import audience_of, may_read_story
from bot.core.caller import Caller
from bot.core.roster import Listed, Who
from bot.core.seat import Seat, reads, writes
from bot.db import stores
from bot.db.kinds import Tale
from bot.db.records import Character, Entry, Moment
from bot.db.transactions import Tx
from bot.features.characters.events import Revealed
from bot.features.chronicle import queries
from rules.core.refusal import Refusal
from rules.core.text import listing, prose

MOMENTS_A_PAGE = 8
MOMENTS_A_FETCH = 200
LAST_PAGE = -1


class Note(Tale):
    icon = "🖋️"

    kind: Literal["note"] = "note"
    text: str

    def headline(self) -> str:
        return "A note"

    def tale(self, who: str) -> str:
        return f"The GM's note on {who}" if who else "The GM's note"

    def told(self) -> str:
        return self.text


class Passage(NamedTuple):
    """A moment as one reader may have it."""

    moment: Moment
    icon: str
    # Empty, like the story, where even that would tell of a channel that is closed to them.
    sentence: str
    story: str

    @property
    def is_withheld(self) -> bool:
        return not self.sentence or self.story != self.moment.event.told()


class ChroniclePage(NamedTuple):
    title: str
    # 0 for the whole campaign.
    character_id: int
    passages: list[Passage]
    number: int
    pages: int


def _passages(
    moments: Iterable[Moment], everyone: list[Listed], may_read: Callable[[Moment], bool]
) -> Iterator[Passage]:
    """A player's sheet is on show whatever the channel. What was said there, and NPCs, are not."""
    known = {listed.id: listed for listed in everyone}
    for moment in moments:
        tale = moment.event
        assert isinstance(tale, Tale)
        cast = [known[each] for each in (moment.character_id, *moment.party) if each in known]
        who = listing(each.name for each in cast) or ("someone" if moment.party else "")
        if may_read(moment):
            yield Passage(moment, tale.icon, tale.tale(who), tale.told())
        elif tale.is_on_the_sheet and not any(audience_of(each).is_secret for each in cast):
            yield Passage(
                moment, tale.icon, tale.tale(who), "" if tale.is_told_in_confidence else tale.told()
            )
        else:
            yield Passage(moment, tale.icon, "", "")


def _may_read(caller: Caller) -> Callable[[Moment], bool]:
    return lambda moment: may_read_story(caller, moment.channel_id, moment.told_by)


async def onwards(seat: Seat, character: Character | None, skip: int) -> AsyncIterator[Passage]:
    """To the end, as the caller may read it. It is fetched only as far as it is read."""
    query = queries.moments_about if character else queries.moments
    values = {"campaign": seat.campaign.id, **(queries.about(character.id) if character else {})}
    everyone = await roster.everyone(seat)
    while moments := await query.page(seat.tx, skip, MOMENTS_A_FETCH, **values):
        for passage in _passages(moments, everyone, _may_read(seat.caller)):
            yield passage
        skip += MOMENTS_A_FETCH


def _reveals(moments: Iterable[Moment]) -> dict[str, Moment]:
    """One for each Theme, which may have been taken twice: the last that stands and has a story."""
    found: defaultdict[str, list[Moment]] = defaultdict(list)
    for each in moments:
        if isinstance(each.event, Revealed):
            found[each.event.theme].append(each)
    return {
        theme: max(alike, key=lambda each: (not each.struck, bool(each.event.told()), each.id))
        for theme, alike in found.items()
    }


async def stories_for_file(caller: Caller, tx: Tx, character_id: int) -> tuple[dict[str, str], int]:
    """By Theme, and how many are left out because the caller cannot read where they were told."""
    reveals = _reveals(await queries.all_moments_of.each(tx, character=character_id))
    told = {theme: each for theme, each in reveals.items() if each.event.told()}
    stories = {theme: each.event.told() for theme, each in told.items() if _may_read(caller)(each)}
    return stories, len(told) - len(stories)


@reads
async def stories(seat: Seat, character_id: int) -> tuple[Character, list[Passage]]:
    character = await roster.visible(seat, character_id)
    about = queries.about(character.id)
    moments = await queries.moments_about.each(seat.tx, campaign=seat.campaign.id, **about)
    everyone = await roster.everyone(seat)
    return character, list(_passages(_reveals(moments).values(), everyone, _may_read(seat.caller)))


async def _page(
    seat: Seat, who: Who, number: int, may_read: Callable[[Moment], bool]
) -> ChroniclePage:
    character = await roster.visible(seat, who) if who else None
    values = {"campaign": seat.campaign.id, **(queries.about(character.id) if character else {})}
    counting = queries.count_of_moments_about if character else queries.count_of_moments
    [(total,)] = await seat.tx.rows(counting, **values)
    count = max(1, ceil(total / MOMENTS_A_PAGE))
    number = number if 0 <= number < count else count - 1
    query = queries.moments_about if character else queries.moments
    moments = await query.page(seat.tx, number * MOMENTS_A_PAGE, MOMENTS_A_PAGE, **values)
    passages = list(_passages(moments, await roster.everyone(seat), may_read))
    if character:
        return ChroniclePage(character.name, character.id, passages, number, count)
    return ChroniclePage(seat.campaign.name, 0, passages, number, count)


@reads
async def page(seat: Seat, who: Who, number: int = 0) -> ChroniclePage:
    return await _page(seat, who, number, _may_read(seat.caller))


@reads
async def page_to_post(seat: Seat, character_id: int, number: int) -> ChroniclePage:
    """The bot cannot tell who will read this channel, so only what was told here is told again."""
    if character_id and audience_of(await roster.visible(seat, character_id)).is_secret:
        raise Refusal("An NPC's page stays private. Post the campaign's instead.")
    here = seat.caller.channel_id
    return await _page(seat, character_id, number, lambda moment: moment.channel_id == here)


@reads
async def require_chronicler(seat: Seat) -> None:
    seat.require_gm("write in the chronicle")


@writes
async def add_note(seat: Seat, character_id: int, text: str) -> None:
    seat.require_gm("write in the chronicle")
    if not (text := prose(text, "The note")):
        raise Refusal("The note cannot be blank.")
    if character_id and audience_of(await roster.visible(seat, character_id)).is_secret:
        raise Refusal("The whole table reads the chronicle, so an NPC has no notes of its own.")
    await chronicle.add(seat, Note(text=text), *filter(None, [character_id]))


async def _for_gm(seat: Seat, moment_id: int) -> Moment:
    seat.require_gm("remove an entry")
    return await seat.get(stores.chronicle, moment_id, "entry")


@writes
async def strike(seat: Seat, moment_id: int) -> None:
    await stores.chronicle.change(seat.tx, await _for_gm(seat, moment_id), struck=True)


async def _line_of_history(seat: Seat, moment: Moment) -> Entry | None:
    """An undo unlinks a moment that was removed, which is then known by its time and its event."""
    lines = await queries.history_at.each(seat.tx, character=moment.character_id, at=moment.at)
    alike = (each for each in lines if each.event == moment.event)
    return next((each for each in alike if moment.entry_id in (None, each.id)), None)


@writes
async def put_back(seat: Seat, moment_id: int) -> None:
    moment = await _for_gm(seat, moment_id)
    is_undone, link = False, {}
    if moment.milestone_id:
        milestone = await seat.get(stores.milestones, moment.milestone_id, "milestone")
        is_undone = milestone.status == "undone"
    if not is_undone and (entry := await _line_of_history(seat, moment)):
        # An arrival, and what changed no sheet, were never undoable.
        is_undone = not entry.undoable and entry.before not in (None, entry.after)
        link = {"entry_id": entry.id}
    if is_undone:
        raise Refusal("What that entry tells of has been undone, so it stays out of the chronicle.")
    await stores.chronicle.change(seat.tx, moment, struck=False, **link)
