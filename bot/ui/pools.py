"""Damage, healing, mana and rest."""

from bot.db.records import Character
from bot.services import pools
from bot.services.pools import Adjusted, Patient, Unsigned
from bot.ui import blocks
from bot.ui.cards import (
    BLUE,
    DANGER,
    GREEN,
    RED,
    SUCCESS,
    Button,
    Card,
    Reply,
    from_private,
    post,
    route,
    whisper,
)
from bot.ui.markdown import brief, escape, small
from bot.ui.router import Click, action
from rules.core.refusal import Refusal
from rules.core.text import listing

LONGEST_ON_A_BUTTON = 30


def _deed(done: Adjusted, *, in_full: bool) -> str:
    name, pool, adjustment = f"**{escape(done.name)}**", done.after.name, done.adjustment
    if adjustment is None:
        return f"{name} uses **{escape(done.ability)}**"
    if adjustment.sign == "=":
        return f"{name} is set to {done.after.current} {pool}" if in_full else name
    verb = {
        "-HP": "takes {} damage",
        "+HP": "heals {}",
        "-MP": "spends {} MP",
        "+MP": "regains {} MP",
    }
    return f"{name} {verb[adjustment.sign + pool].format(f'**{adjustment.amount}**')}"


def _news(done: Adjusted) -> str:
    before, after, name = done.before.state, done.after.state, escape(done.name)
    if after and after != before:
        return f"### {blocks.STATE_ICONS[after]} {name} is {after}"
    return f"### {name} is back on their feet" if before == "unconscious" and not after else ""


def card(done: Adjusted, *, in_full: bool) -> Card:
    faces = (
        [face for dice in done.adjustment.roll.faces for face in dice] if done.adjustment else []
    )
    rolled = small(f"🎲 {', '.join(map(str, faces))}") if faces else ""
    lines = [rolled, blocks.pool_line(done.after)] if in_full else []
    falls = done.adjustment.sign == "-" if done.adjustment else False
    return Card(
        _deed(done, in_full=in_full),
        list(filter(None, [*lines, _news(done)])),
        colour=BLUE if done.after.name == "MP" else RED if falls else GREEN,
    )


def adjusted(done: Adjusted) -> Reply:
    public = card(done, in_full=not done.secret)
    if not (done.secret and done.for_gm):
        return post(public)
    is_blow = done.adjustment and done.adjustment.sign != "=" and done.after.name == "HP"
    is_news = is_blow or done.ability or _news(done)
    return whisper(card(done, in_full=True), then=public if is_news else None)


def which_way(asked: Unsigned) -> Reply:
    amount = asked.amount
    if len(amount) > LONGEST_ON_A_BUTTON:
        raise Refusal("Begin with - to lose that much, + to gain it or = to set it.")
    ways = (("-", f"Lose {amount}", DANGER), ("+", f"Gain {amount}", SUCCESS))
    buttons = [
        Button(label, route("adjust", asked.pool, sign + amount, *asked.patient), style)
        for sign, label, style in ways
    ]
    buttons.append(
        Button(f"Set to {amount}", route("adjust", asked.pool, f"={amount}", *asked.patient))
    )
    return whisper(Card(f"**{escape(asked.name)}**'s {asked.pool}: which way?", rows=[buttons]))


@action()
async def adjust(
    click: Click, pool: str, change: str, record_id: int, place: int, revision: int
) -> Reply:
    seen = Patient(record_id, place, revision)
    done = await pools.adjust_asked(click.caller, "MP" if pool == "MP" else "HP", change, seen)
    return from_private(adjusted(done), Card("✅ Done."))


def rested(resting: list[Character]) -> Reply:
    names = brief(listing(character.name for character in resting), 1000)
    card = Card(f"🏕️ **{names}** rested.\n-# HP and MP are full.", colour=GREEN)
    return post(card, private=resting[0].sheet.npc)
