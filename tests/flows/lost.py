"""An answer that never reaches Discord."""

import pytest


async def lose_the_answer(table, act):
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=1)
    # There is no message to look at.
    with pytest.raises(AttributeError, match="NoneType"):
        await act
