"""The settings that a campaign plays by, and bringing its characters into line with them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.core import history, roster
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db.kinds import Event
from bot.db.records import Campaign, Character
from rules.core.refusal import Refusal
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.registry import RULESETS

TO_CHANGE = "change the campaign's settings"


class Refitted(Event):
    kind: Literal["refitted"] = "refitted"

    def headline(self) -> str:
        return "Took up the campaign's settings"


def in_force(campaign: Campaign, rules: str) -> tuple[Settings, Settings]:
    """Creation settings, then play settings."""
    if rules not in RULESETS:
        raise Outdated("That ruleset is gone.")
    play = RULESETS[rules].play_settings.of(campaign.overrides_for(rules))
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
    overrides = dict(seat.campaign.setting_overrides)
    for other, ruleset in RULESETS.items():
        if other == rules or (key in settings.shared and ruleset.game == RULESETS[rules].game):
            overrides[other] = overrides.get(other, {}) | {key: value}
    return await seat.change_campaign(setting_overrides=overrides)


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
    for character in await roster.party(seat):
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
        await history.revise(seat, character, sheet, Refitted())
    return done
