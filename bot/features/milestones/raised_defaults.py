"""Where new characters start, which follows the party."""

from typing import Any

from bot.core.seat import Seat
from bot.db.records import Campaign
from bot.features.campaigns.ruleset_settings import sharing
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.registry import RULESETS

# For each ruleset, the campaign's settings that a milestone moves: (before, after).
Moves = dict[str, dict[str, tuple[Any, Any]]]


def raised(campaign: Campaign, advanced: set[str], step: Step) -> Moves:
    now = {rules: campaign.creation_settings(rules) for rules in RULESETS}
    moves: Moves = {}
    for rules in sorted(advanced):
        try:
            changes = now[rules].after(step).changes_from(now[rules])
        except Refusal as refusal:
            raise Refusal(f"New characters could not start there. {refusal}") from refusal
        for key, new in changes.items():
            old = now[rules].as_json()[key]
            for other in sharing(rules, key):
                if now[other].as_json().get(key) == old:
                    moves.setdefault(other, {})[key] = (old, new)
    return moves


async def move(seat: Seat, moves: Moves) -> None:
    overrides = dict(seat.campaign.setting_overrides)
    for rules, moved in moves.items():
        overrides[rules] = overrides.get(rules, {}) | {key: new for key, (_, new) in moved.items()}
    await seat.change_campaign(setting_overrides=overrides)


async def move_back(seat: Seat, moves: Moves) -> None:
    """But not a setting that the GM has changed since."""
    back = {
        rules: {
            key: (new, old)
            for key, (old, new) in moved.items()
            if seat.campaign.overrides_for(rules).get(key) == new
        }
        for rules, moved in moves.items()
    }
    await move(seat, back)
