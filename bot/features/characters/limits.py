"""How many characters there is room for."""

from bot.core import roster
from bot.core.seat import Seat
from rules.core.refusal import Refusal

MOST_A_PLAYER = 50
MOST_A_CAMPAIGN = 500


async def require_room(seat: Seat, owner_id: int | None, *, is_new: bool = True) -> None:
    everyone = await roster.everyone(seat)
    if is_new and len(everyone) >= MOST_A_CAMPAIGN:
        raise Refusal(
            f"A campaign holds {MOST_A_CAMPAIGN} characters. Export and delete one first."
        )
    if owner_id and sum(listed.owner_id == owner_id for listed in everyone) >= MOST_A_PLAYER:
        raise Refusal(f"A player holds {MOST_A_PLAYER} characters. Export and delete one first.")
