"""A campaign's file, and the preview and the end of its import."""

from collections.abc import Iterator

from bot.core.audiences import GMS, StoryAccess, caller_alone
from bot.core.caller import Caller
from bot.db.records import Campaign
from bot.features.campaigns.cards import gm_line, rules_lines
from bot.features.transfer.character_file import file_stem
from bot.features.transfer.exporting import Export
from bot.features.transfer.importing import Preview
from bot.routes import campaigns as campaign_routes
from bot.routes import transfer as routes
from bot.ui.blocks import heading
from bot.ui.cards import BLUE, GREEN, PRIMARY, SUCCESS, Button, Card, Download, Reply, menu, whisper
from bot.ui.markdown import escape, mention, small
from rules.core.text import plural


def _stories(count: int) -> str:
    return "1 story" if count == 1 else f"{count:,} stories"


def _downloads(export: Export) -> Iterator[Download]:
    name = export.campaign.name
    lines = [
        f"📦 **{escape(name)}**, for safe keeping or for /campaign import.",
        "🔒 It holds NPCs and sealed Themes, so keep it among the GMs.",
    ]
    if export.withheld:
        lines.append(
            f"🤫 It leaves out {_stories(export.withheld)} from channels that you or the bot "
            "cannot read."
        )
    for number, data in enumerate(export.parts, 1):
        part = f"-part{number}" if export.part_count > 1 else ""
        if part:
            lines.append(f"**Part {number} of {export.part_count}.** An import needs them all.")
        yield Download("\n".join(lines), f"{file_stem(name)}{part}.jsonl.gz", data, GMS)
        lines = []


def exported(export: Export) -> Reply:
    downloads = _downloads(export)
    return whisper(next(downloads))._replace(more_downloads=downloads)


def _openings(preview: Preview) -> dict[StoryAccess, str]:
    there, elsewhere = preview.told_there, preview.told_elsewhere
    openings: dict[StoryAccess, str] = {"none": "Only whoever told each one"}
    if there and elsewhere:
        openings["some"] = f"This channel: the {there:,} told where it was exported"
    openings["all"] = "This channel: all of them"
    return openings


def _who_reads(preview: Preview, opening: StoryAccess) -> str:
    there, elsewhere = preview.told_there, preview.told_elsewhere
    opened = {"none": 0, "some": there, "all": there + elsewhere}[opening]
    lines = []
    if opened:
        lines.append(f"📖 Anyone who can read this channel will read **{_stories(opened)}**.")
        lines.append(small("A sealed Theme's story stays sealed with it."))
    if opening == "all" and elsewhere:
        lines.append(f"⚠️ {elsewhere:,} came from other channels, which may have been secret.")
    if closed := there + elsewhere - opened:
        lines.append(f"🔒 **{_stories(closed)}** will be hidden from all but whoever told them.")
        lines.append(small("To open them to the table, choose below before you confirm."))
    return "\n".join(lines)


def _contents(preview: Preview) -> Iterator[str]:
    npcs = sum(player is None for _, player in preview.cast)
    yield small(
        plural(len(preview.cast) - npcs, "character"),
        plural(npcs, "NPC"),
        plural(preview.chronicle, "chronicle passage"),
        plural(preview.history, "history line"),
        plural(preview.requests, "open request"),
    )
    yield heading("Run by")
    yield gm_line(preview.destination.replaced or preview.campaign)
    yield heading("Rules")
    yield from rules_lines(preview.campaign)
    if len(preview.cast) > npcs:
        yield heading("Players keep")
    for name, player in preview.cast:
        if player:
            known = preview.campaign.member_names.get(player)
            yield f"**{escape(name)}** · {escape(known) if known else mention(player)}"


def preview_card(preview: Preview, opening: StoryAccess, caller: Caller) -> Card:
    staged, destination = preview.campaign.id, preview.destination
    fate = "It becomes a new campaign here, and changes no other."
    if destination.is_default:
        fate = "It fills this server's own campaign, which is empty."
    choices = (
        (label, routes.import_preview(staged, each)) for each, label in _openings(preview).items()
    )
    has_stories = preview.told_there or preview.told_elsewhere
    confirm = routes.confirm_import(staged, opening, destination.is_default)
    return Card(
        f"## 📦 Import {escape(destination.name)}?\n{fate}",
        _contents(preview),
        foot=_who_reads(preview, opening),
        rows=[
            menu("Who may read the stories?", choices) if has_stories else None,
            [Button("Confirm", confirm, SUCCESS), Button("Cancel", routes.cancel_import(staged))],
        ],
        colour=BLUE,
        audience=caller_alone(caller),
        page_route=routes.import_preview(staged, opening),
    )


def imported_card(campaign: Campaign) -> Card:
    head = f"## 📦 {escape(campaign.name)} is here"
    if campaign.is_default:
        return Card(
            head, ["Play goes on where it left off: see /party and /pending."], colour=GREEN
        )
    bind = Button("Play it in this channel", campaign_routes.bind_here(campaign.id), PRIMARY)
    advice = "It needs a channel: this one, or any other with /campaign bind."
    return Card(head, [advice], rows=[[bind]], colour=GREEN)
