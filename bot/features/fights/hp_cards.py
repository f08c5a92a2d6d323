"""Damage, healing, mana and rest."""

from bot.core.audiences import TABLE, audience_of
from bot.core.caller import Caller
from bot.db.records import Character
from bot.features.characters import lines
from bot.features.fights.hp_and_mp import Adjusted, AmbiguousAmount
from bot.features.rolls import cards as roll_cards
from bot.routes import fights as routes
from bot.ui.cards import BLUE, DANGER, GREEN, RED, SUCCESS, Button, Card, Reply, post, whisper
from bot.ui.markdown import brief, escape
from rules.core.play_state import Health
from rules.core.refusal import Refusal
from rules.core.text import listing

LONGEST_ON_A_BUTTON = 30


def _deed(done: Adjusted, *, in_full: bool) -> str:
    name = f"**{escape(done.name)}**"
    pool = done.after.name
    adjustment = done.adjustment
    if adjustment is None:
        return f"{name} uses **{escape(done.ability)}**"
    if adjustment.sign == "=":
        return f"{name} is set to {done.after.current} {pool}" if in_full else name
    if adjustment.sign == "-":
        verb = "takes {} damage" if pool == "HP" else "spends {} MP"
        return f"{name} {verb.format(f'**{adjustment.amount}**')}"
    if not in_full:
        # How much there was room for would give a number away.
        return f"{name} is healed" if done.after != done.before else f"{name} is no better"
    if done.before.current == done.before.maximum:
        return f"{name} is at full {pool} already"
    verb = "heals {}" if pool == "HP" else "regains {} MP"
    return f"{name} {verb.format(f'**{done.after.current - done.before.current}**')}"


def _news(done: Adjusted) -> str:
    before, after = done.before.health, done.after.health
    name = escape(done.name)
    if after and after != before:
        return f"### {lines.HEALTH_ICONS[after]} {name} is {after}"
    return f"### {name} is back on their feet" if before is Health.UNCONSCIOUS and not after else ""


def card(done: Adjusted, *, in_full: bool) -> Card:
    rolled = roll_cards.summary(done.adjustment.roll) if done.adjustment else ""
    numbers = [rolled, lines.pool_line(done.after)] if in_full else []
    falls = done.adjustment.sign == "-" if done.adjustment else False
    return Card(
        _deed(done, in_full=in_full),
        list(filter(None, [*numbers, _news(done)])),
        colour=BLUE if done.after.name == "MP" else RED if falls else GREEN,
        audience=done.audience if in_full else TABLE,
    )


def adjusted(done: Adjusted, caller: Caller) -> Reply:
    public = card(done, in_full=not done.audience.is_secret)
    if not (done.audience.is_secret and done.audience.admits(caller)):
        return post(public)
    is_blow = done.adjustment and done.adjustment.sign != "=" and done.after.name == "HP"
    is_news = is_blow or done.ability or _news(done)
    return whisper(card(done, in_full=True), public_followup=public if is_news else None)


def which_way(asked: AmbiguousAmount) -> Reply:
    amount = asked.amount
    ways = (("-", f"Lose {amount}", DANGER), ("+", f"Gain {amount}", SUCCESS))
    buttons = [
        Button(label, routes.adjust(asked.pool, sign + amount, *asked.target), style)
        for sign, label, style in ways
    ]
    buttons.append(
        Button(f"Set to {amount}", routes.adjust(asked.pool, f"={amount}", *asked.target))
    )
    if len(amount) > LONGEST_ON_A_BUTTON or not roll_cards.can_be_sent(buttons):
        raise Refusal("Begin with - to lose that much, + to gain it or = to set it.")
    return whisper(Card(f"**{escape(asked.name)}**'s {asked.pool}: which way?", rows=[buttons]))


def rested(resting: list[Character]) -> Reply:
    names = brief(listing(character.name for character in resting), 1000)
    card = Card(
        f"🏕️ **{names}** rested.\n-# HP and MP are full.",
        colour=GREEN,
        audience=audience_of(resting[0]),
    )
    return post(card)
