"""Damage, healing, mana and rest."""

import dataclasses

from bot.core.audiences import TABLE, audience_of
from bot.core.caller import Caller
from bot.db.records import Character
from bot.features.characters import lines
from bot.features.fights.hp_and_mp import Adjusted, AmbiguousAmount
from bot.features.rolls import cards as roll_cards
from bot.routes import fights as routes
from bot.ui.cards import (
    BLUE,
    DANGER,
    GREEN,
    RED,
    SUCCESS,
    Box,
    Button,
    Card,
    Form,
    Reply,
    can_be_sent,
    post,
    whisper,
)
from bot.ui.markdown import brief, clip, escape, quoted, small
from rules.core.play_state import Health, Pool
from rules.core.refusal import Refusal
from rules.core.text import listing

LONGEST_ON_A_BUTTON = 30


def _deed(done: Adjusted, *, in_full: bool) -> str:
    name = f"**{escape(done.figure.name)}**"
    pool = done.after.name
    adjustment = done.adjustment
    if adjustment is None:
        return f"{name} uses **{escape(done.action.name)}**" if done.action else name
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


def news(name: str, before: Pool, after: Pool) -> str:
    """In plain words, with no number."""
    if after.health and after.health != before.health:
        if before.health is Health.UNCONSCIOUS:
            return f"{lines.HEALTH_ICONS[after.health]} {escape(name)} is back up, but bloodied"
        return f"{lines.HEALTH_ICONS[after.health]} {escape(name)} is {after.health}"
    is_back = before.health is Health.UNCONSCIOUS and not after.health
    return f"{escape(name)} is back on their feet" if is_back else ""


def _news(done: Adjusted) -> str:
    return f"### {text}" if (text := news(done.figure.name, done.before, done.after)) else ""


def death_button(character_id: int, name: str) -> Button:
    return Button(
        f"{clip(name, LONGEST_ON_A_BUTTON)} dies", routes.death_form(character_id), emoji="🕯️"
    )


def _workings(done: Adjusted) -> list[str]:
    if done.action is None:
        rolled = roll_cards.summary(done.adjustment.roll) if done.adjustment else ""
        return [rolled, lines.pool_line(done.after)]
    return [
        lines.pool_line(done.after) if done.action.kind == "abilities" else "",
        small("`/attack` also rolls it and applies it.") if done.action.effect.has_target else "",
    ]


def card(done: Adjusted, *, in_full: bool) -> Card:
    figure = done.figure
    falls = done.adjustment.sign == "-" if done.adjustment else False
    words = quoted(done.action.effect.description) if done.action and in_full else []
    may_die = done.after.health is Health.UNCONSCIOUS and not figure.is_secret
    return Card(
        "\n".join((_deed(done, in_full=in_full), *words)),
        list(filter(None, [*(_workings(done) if in_full else ()), _news(done)])),
        rows=[[death_button(figure.key, figure.name)]] if may_die else (),
        colour=BLUE if done.after.name == "MP" else RED if falls else GREEN,
        audience=done.audience if in_full else TABLE,
    )


def adjusted(done: Adjusted, caller: Caller) -> Reply:
    public = card(done, in_full=not done.audience.is_secret)
    if done.is_repeat:
        return whisper(dataclasses.replace(public, foot=small("That was done already, once.")))
    if not (done.audience.is_secret and done.audience.admits(caller)):
        return post(public)
    is_blow = done.adjustment and done.adjustment.sign != "=" and done.after.name == "HP"
    is_news = is_blow or done.action or _news(done)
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
    if len(amount) > LONGEST_ON_A_BUTTON or not can_be_sent(buttons):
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


def death_form(character: Character) -> Form:
    help_text = "It goes in the chronicle. A GM can bring them back."
    note = Box("note", "A farewell, if you like", help=help_text, long=True)
    return Form(f"{character.name} dies", routes.death(character.id), [note])
