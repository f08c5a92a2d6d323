"""The rules that a campaign plays by, and bringing its characters into line with them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.db import queries
from bot.db.records import Campaign, Character
from bot.services import revisions
from bot.services.seat import Outdated, Seat, digest, reads, writes
from rules.core.refusal import Refusal
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.registry import RULESETS

TO_CHANGE = "change the campaign's settings"


def in_force(campaign: Campaign, rules: str) -> tuple[Settings, Settings]:
    """Creation settings, then play settings."""
    if rules not in RULESETS:
        raise Outdated("That ruleset is gone.")
    play = RULESETS[rules].play_settings.of(campaign.chosen_for(rules))
    return campaign.creation_settings(rules), play


@reads
async def panel(seat: Seat) -> Campaign:
    seat.require_gm(TO_CHANGE)
    return seat.campaign


@writes
async def change(seat: Seat, rules: str, key: str, text: str) -> Campaign:
    seat.require_gm(TO_CHANGE)
    holders = (s for s in in_force(seat.campaign, rules) if key in type(s).model_fields)
    if (settings := next(holders, None)) is None:
        raise Outdated("That setting is gone.")
    value = settings.change(key, text).as_json()[key]
    chosen = dict(seat.campaign.chosen)
    for other, ruleset in RULESETS.items():
        if other == rules or (key in settings.shared and ruleset.game == RULESETS[rules].game):
            chosen[other] = chosen.get(other, {}) | {key: value}
    return await seat.change_campaign(chosen=chosen)


@writes
async def allow(seat: Seat, rulesets: Sequence[str]) -> Campaign:
    seat.require_gm(TO_CHANGE)
    banned = [rules for rules in RULESETS if rules not in rulesets]
    if len(banned) == len(RULESETS):
        raise Refusal("Allow at least one ruleset.")
    return await seat.change_campaign(banned=banned)


@writes
async def require_approval(seat: Seat, required: bool) -> Campaign:
    seat.require_gm(TO_CHANGE)
    return await seat.change_campaign(needs_approval=required)


@writes
async def clear_rolls(seat: Seat) -> int:
    seat.require_gm("clear rolled attributes")
    return len(await seat.tx.rows(queries.clear_unused_rolls, campaign=seat.campaign.id))


class Refit(NamedTuple):
    fitted: list[tuple[Character, Sheet]]
    # Each with the reason.
    misfits: list[tuple[Character, str]]

    @property
    def digest(self) -> int:
        return digest([(character.id, sheet.settings) for character, sheet in self.fitted])


async def _refit(seat: Seat) -> Refit:
    seat.require_gm(TO_CHANGE)
    refit = Refit([], [])
    usual = {rules: seat.campaign.creation_settings(rules) for rules in RULESETS}
    for character in await queries.party.each(seat.tx, campaign=seat.campaign.id):
        if character.sheet.settings == usual[character.sheet.rules]:
            continue
        try:
            sheet = character.sheet.refit(usual[character.sheet.rules]).legal()
        except Refusal as refusal:
            refit.misfits.append((character, str(refusal)))
        else:
            if sheet != character.sheet:
                refit.fitted.append((character, sheet))
    return refit


@reads
async def preview_refit(seat: Seat) -> Refit:
    return await _refit(seat)


@writes
async def refit(seat: Seat, seen: int) -> Refit:
    done = await _refit(seat)
    if seen != done.digest:
        raise Outdated("Things have changed since that preview.")
    for character, sheet in done.fitted:
        await revisions.revise(seat, character, sheet, "Took up the campaign's settings")
    return done
