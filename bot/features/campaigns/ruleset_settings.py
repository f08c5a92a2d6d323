"""The settings that a campaign plays by, and bringing its characters into line with them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.core import history, rehearsals
from bot.core.rehearsals import StoredSheet, Trial, rehearse
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db.kinds import Event
from bot.db.records import Campaign
from bot.features.campaigns import queries
from rules.core.refusal import Refusal
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.registry import RULESETS

TO_CHANGE = "change the campaign's settings"


class Refitted(Event):
    kind: Literal["refitted"] = "refitted"
    # What Confirm carried, until the table has been told. A second press finds the first by it.
    preview: int = 0

    def headline(self) -> str:
        return "Took up the campaign's settings"


def sharing(rules: str, key: str) -> list[str]:
    """The rulesets in which a setting changes when it does in this one, itself included."""
    own = RULESETS[rules]
    if key not in (*own.play_settings.shared, *own.creation_settings({}).shared):
        return [rules]
    return [other for other, ruleset in RULESETS.items() if ruleset.game == own.game]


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
    for other in sharing(rules, key):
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
    fitted: list[Trial]
    misfits: list[Trial]
    # Those who stay above the campaign's settings, by what milestones gave them.
    ahead: list[Trial]

    @property
    def digest(self) -> int:
        return digest([(trial.stored.character_id, trial.settings) for trial in self.fitted])


def _try_settings(stored: StoredSheet, usual: dict[str, Settings]) -> Trial | None:
    def refitted(sheet: Sheet) -> Sheet:
        return sheet if sheet.settings == usual[sheet.rules] else sheet.refit(usual[sheet.rules])

    return rehearsals.trial(stored, refitted)


async def _refit(seat: Seat) -> Refit:
    seat.require_gm(TO_CHANGE)
    usual = {rules: seat.campaign.creation_settings(rules) for rules in RULESETS}
    party = await rehearsals.party_sheets(seat)
    trials = await rehearse(seat, _try_settings, party, usual)
    return Refit(
        fitted=[trial for trial in trials if trial.revision],
        misfits=[trial for trial in trials if trial.refusal],
        ahead=[t for t in trials if not t.refusal and t.settings != usual[t.rules]],
    )


@reads
async def preview_refit(seat: Seat) -> Refit:
    seen = await _refit(seat)
    rehearsals.keep_for_confirm(seat, _try_settings)
    return seen


@writes
async def refit(seat: Seat, seen: int) -> int:
    """How many it changed or, if that answer was lost, how many it changed the first time."""
    event = Refitted(preview=seen)
    lines = {"campaign": seat.campaign.id, "stored": event.model_dump_json()}
    seat.caller.awaiting_message.append(
        lambda tx, _: tx.rows(queries.replace_event, text=Refitted().model_dump_json(), **lines)
    )
    if (now := await _refit(seat)).digest == seen:
        await history.revise_all(seat, (trial.revision for trial in now.fitted), event)
        return len(now.fitted)
    done = await seat.tx.rows(queries.still_changed_by, **lines)
    if now.fitted or not done:
        raise Outdated("That is done already, or things have changed since that preview.")
    return len(done)
