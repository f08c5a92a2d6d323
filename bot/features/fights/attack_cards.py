"""The form for an attack, and the card that says what it did."""

from collections.abc import Iterator

from bot.core.audiences import GMS, TABLE
from bot.db.records import Attack
from bot.features.characters import lines
from bot.features.fights import hp_cards
from bot.features.fights.attack_choices import Choices
from bot.features.fights.lineup import LineupEntry
from bot.features.library import effect_cards, entries
from bot.routes import fights as routes
from bot.ui.cards import GREEN, GREY, MOST_OPTIONS, PRIMARY, RED, Box, Button, Card, Form, Option
from bot.ui.markdown import brief, escape, quoted, small
from rules.core.text import numeral
from rules.mechanics.attacks import AttackOutcome, Blow, Tally

LONGEST_SUM = 200
MOST_DEATH_BUTTONS = 3
# In a crowd, this many places of the form's list are kept for the attacker's own side.
ROOM_FOR_ALLIES = 8


def _target_option(entry: LineupEntry, *, side: str, selected: bool = False) -> Option:
    hp = entry.hp
    state = (side, f"{hp.current}/{hp.maximum} HP" if entry.owner_id else "", hp.health)
    return Option(entry.name, entry.key, " · ".join(filter(None, state)), selected)


def form(choices: Choices, *turn: int) -> Form:
    attacker, attacks, opponents, allies, last_attack = choices
    what = [
        Option(each.name, entries.key_of(each), effect_cards.summary(each), selected=not n)
        for n, each in enumerate(attacks[:MOST_OPTIONS])
    ]
    is_obvious = len(opponents) == 1 and not attacks[0].effect.helps
    listed = opponents[: MOST_OPTIONS - min(len(allies), ROOM_FOR_ALLIES)]
    whom = [_target_option(each, side="", selected=is_obvious) for each in listed]
    whom += [_target_option(each, side="Ally") for each in allies[: MOST_OPTIONS - len(listed)]]
    is_cut = len(attacks) > len(what) or len(opponents) + len(allies) > len(whom)
    mana = attacker.pool("MP")
    left = f"{mana.current} of {mana.maximum} MP left." if any(a.mana for a in attacks) else ""
    more = (
        "For anything or anyone not listed, name them in /attack." if is_cut or not listed else ""
    )
    most = len(whom) if any(each.effect.several for each in attacks) else 1
    return Form(
        f"{attacker.name} acts",
        routes.attack(attacker.key, last_attack, *turn),
        [
            Box("what", "With what?", help=left, options=what, required=True),
            Box("whom", "On whom?", help=more, options=whom, required=True, most=most),
        ],
    )


def _dice(tally: Tally) -> str:
    return f"🎲 {brief(', '.join(map(numeral, tally.faces)), LONGEST_SUM)}"


def _sum(tally: Tally) -> str:
    terms = brief(tally.terms, LONGEST_SUM)
    return f"{_dice(tally)} on {terms}" if tally.faces else terms


def _verdict(outcome: AttackOutcome, blow: Blow, *, in_full: bool) -> str:
    name = f"**{escape(blow.target.name)}**"
    if not blow.hits:
        return f"💨 Misses {name}"
    if not outcome.effect.helps:
        return f"💥 Hits {name} for **{outcome.points}**" if outcome.amount else f"💥 Hits {name}"
    if not outcome.amount:
        return f"✨ Helps {name}"
    if blow.target.is_secret and not in_full:
        return f"💚 Heals {name}"
    healed = blow.hp.after.current - blow.hp.before.current if blow.hp else outcome.points
    return f"💚 Heals {name} for **{healed}**" if healed else f"💚 {name} is at full HP already"


def _blow_lines(outcome: AttackOutcome, blow: Blow, *, in_full: bool) -> Iterator[str]:
    sees_attacker = in_full or not outcome.attacker.is_secret
    sees_target = in_full or not blow.target.is_secret
    yield _verdict(outcome, blow, in_full=in_full)
    if blow.roll and sees_attacker:
        defence = f"{blow.defence} {blow.needed}" if sees_target else blow.defence
        # Every target is rolled for alike, so once is enough for the terms.
        workings = _sum(blow.roll) if blow is outcome.blows[0] else _dice(blow.roll)
        yield small(f"{numeral(blow.roll.total)} against {defence}", workings)
    if blow.waits:
        yield small("Not applied: that is for a GM, or the target's player.")
    if blow.hp is None:
        return
    if sees_target and outcome.amount:
        yield lines.pool_line(blow.hp.after)
    if outcome.effect.condition:
        # Whoever can see the attack's or the target's numbers can see this one.
        yield from lines.condition_lines(
            [outcome.effect.condition], in_full=sees_attacker or sees_target
        )
    if news := hp_cards.news(blow.target.name, blow.hp.before, blow.hp.after):
        yield f"**{news}**"


def _body(outcome: AttackOutcome, *, in_full: bool) -> Iterator[str]:
    sees_attacker = in_full or not outcome.attacker.is_secret
    for blow in outcome.blows:
        yield from _blow_lines(outcome, blow, in_full=in_full)
    if outcome.amount and sees_attacker:
        yield small("Healing" if outcome.effect.helps else "Damage", _sum(outcome.amount))
    if outcome.mana and sees_attacker:
        before, after = outcome.mana.before, outcome.mana.after
        yield small(f"🔷 Paid {before.current - after.current} MP", f"{after.current} left")
    if outcome.felled_the_last_foe:
        yield "### 🏆 The last foe falls"


def _buttons(attack: Attack) -> Iterator[Button]:
    outcome = attack.outcome
    if any(blow.waits for blow in outcome.blows):
        yield Button("Apply", routes.apply_attack(attack.id), PRIMARY)
    yield Button("Undo", routes.undo_attack(attack.id))
    if outcome.attacker.is_secret:
        yield Button("GM view", routes.attacked(attack.id, in_full=True))
    fallen = [
        b.target for b in outcome.blows if b.hp and not (b.hp.after.current or b.target.is_secret)
    ]
    yield from (hp_cards.death_button(each.key, each.name) for each in fallen[:MOST_DEATH_BUTTONS])


def card(attack: Attack, *, in_full: bool = False) -> Card:
    """Unless it is in full, for a GM, it leaves out every number of an NPC's or a foe's."""
    outcome = attack.outcome
    head = f"**{escape(outcome.attacker.name)}** · {escape(outcome.action)}"
    if attack.undone:
        # What came of it stays in view, so that the table can tell a slip from a second try.
        verdicts = (small(_verdict(outcome, blow, in_full=False)) for blow in outcome.blows)
        return Card(f"↩️ Undone: {head}", verdicts)
    hits = any(blow.hits for blow in outcome.blows)
    words = quoted(outcome.effect.description) if in_full or not outcome.attacker.is_secret else []
    return Card(
        "\n".join((head, *words)),
        _body(outcome, in_full=in_full),
        rows=[] if in_full else [list(_buttons(attack))],
        colour=GREEN if outcome.effect.helps else RED if hits else GREY,
        audience=GMS if in_full else TABLE,
        page_route=routes.attacked(attack.id, in_full),
    )
