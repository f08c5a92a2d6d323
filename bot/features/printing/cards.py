"""A printout, with what its reader should know before they hand it round."""

import asyncio
from collections.abc import Callable, Iterator

from bot.core import workers
from bot.core.caller import Caller
from bot.features.printing import press, service
from bot.features.printing.service import Order
from bot.features.transfer.character_file import file_stem
from bot.routes import printing as routes
from bot.routes.route import CustomId
from bot.ui.cards import PRIMARY, Button, Card, Download, Reply, whisper
from bot.ui.markdown import brief, escape
from rules.core.refusal import Refusal
from rules.core.text import listing, plural

SHEETS = "It fits A4 and Letter."
BOOK = "Choose Booklet when you print it, or two pages to a side of A4 or Letter."


def _remarks(order: Order, incomplete: list[str]) -> Iterator[str]:
    if order.has_secrets:
        yield "🔒 It shows a sealed Theme, so keep it out of sight."
    if order.withheld:
        count = plural(order.withheld, "passage")
        yield f"🤫 It leaves out {count} told in channels that are closed to you."
    if incomplete:
        texts = listing((f"“{brief(' '.join(each.split()), 40)}”" for each in incomplete), most=5)
        yield (
            f"⚠️ No font on the bot's machine can draw all of {texts}, so there are gaps to fill "
            "in by hand. The bot's host can install more fonts, such as Noto."
        )


async def _printed(
    order: Order, advice: str, rest: Callable[[int], CustomId] | None = None, start: int = 0
) -> Reply:
    async with workers.places_in_line:
        pdf, incomplete = await asyncio.to_thread(press.typeset, order.job)
    lines = [f"🖨️ **{escape(order.title)}**. {advice}", *_remarks(order, incomplete)]
    name = f"{file_stem(order.title)}{f'-from-{start + 1}' if start else ''}.pdf"
    reply = whisper(Download("\n".join(lines), name, pdf, order.audience))
    if not (rest and order.rest):
        return reply
    button = Button("Print the next part", rest(order.rest), PRIMARY)
    more = Card("There is more than one file holds.", rows=[[button]])
    return reply._replace(private_followup=more)


async def party(caller: Caller, start: int = 0) -> Reply:
    advice = f"It holds no secrets, so it can be handed out. {SHEETS}"
    return await _printed(await service.party(caller, start), advice, routes.print_party, start)


async def book(caller: Caller, character_id: int, start: int) -> Reply:
    order = await service.book(caller, character_id, start)
    return await _printed(order, BOOK, lambda rest: routes.print_book(character_id, rest), start)


async def sheets(caller: Caller, who: str | None, blank: str | None, whole_party: bool) -> Reply:
    if sum((who is not None, blank is not None, whole_party)) > 1:
        raise Refusal("Print one thing at a time: fill in only one of character, blank and party.")
    if whole_party:
        return await party(caller)
    order = await (service.blank(caller, blank) if blank else service.sheet(caller, who))
    return await _printed(order, SHEETS)
