"""Several people at once, on the real process. RACE_ROUNDS sets how often each race is run."""

import asyncio
import os
from collections import Counter
from functools import partial
from random import Random

from bot.hosting.audit import audit
from tests.flows.table import TULKOTH, VEX, WIZARD
from tests.process.stored import stored

ROUNDS = int(os.environ.get("RACE_ROUNDS", "5"))


class Track:
    def __init__(self, url):
        self.url, self.chance, self.tally = url, Random(1), Counter()

    async def at_once(self, *actions):
        """Sent in a random order. The answers come back in the order given."""
        order = self.chance.sample(range(len(actions)), len(actions))
        tasks = {place: asyncio.create_task(self._insist(actions[place])) for place in order}
        return await asyncio.gather(*(tasks[place] for place in sorted(tasks)))

    async def _insist(self, action):
        """Whoever is told that nothing changed tries again, so a false report would count twice."""
        for _ in range(10):
            self.tally["sent"] += 1
            if not (answer := await action()).is_unavailable:
                return answer
            self.tally["told to try again"] += 1
        raise AssertionError("The database stayed unavailable")


async def public_follow_ups(answers):
    """A winner's click is followed by public news, and a loser's by a private note."""
    return [not (await answer.follow_up()).private for answer in answers]


async def approve_with_approve(track, server):
    _, gm, ann, _ = server
    await ann.slash("char create", **VEX)
    card = await ann.slash("theme reveal", theme=WIZARD)
    answers = await track.at_once(*[partial(gm.click, card, "Approve")] * 2)
    assert sum(await public_follow_ups(answers)) == 1
    after = await stored(track.url, server)
    assert [request.status for request in after.requests] == ["approved"]
    assert list(after.character("Vex").sheet.themes) == ["Sly Rogue", WIZARD]
    assert len(after.lines("Revealed")) == 1


async def approve_with_decline(track, server):
    _, gm, ann, _ = server
    await ann.slash("char create", **VEX)
    card = await ann.slash("theme reveal", theme=WIZARD)
    answers = await track.at_once(*(partial(gm.click, card, it) for it in ("Approve", "Decline")))
    approved, declined = await public_follow_ups(answers)
    assert approved != declined
    after = await stored(track.url, server)
    assert [each.status for each in after.requests] == ["approved" if approved else "declined"]
    assert (WIZARD in after.character("Vex").sheet.themes) == approved
    track.tally["Approve won" if approved else "Decline won"] += 1


async def two_reveals_for_the_last_slot(track, server):
    await server.ann.slash("char create", **VEX | {"themes": "Sly Rogue; Duellist; ?"})
    themes = (WIZARD, "Heir to the throne")
    reveal = partial(server.ann.slash, "theme reveal")
    answers = await track.at_once(*(partial(reveal, theme=theme) for theme in themes))
    [winner] = [t for t, answer in zip(themes, answers, strict=True) if "Approve" in answer.buttons]
    assert sum(answer.private for answer in answers) == 1
    assert [each.change.theme for each in (await stored(track.url, server)).requests] == [winner]


async def double_finish(track, server):
    ann = server.ann
    form = await ann.slash("char create", rules="themes")
    builder = await ann.submit(form, {"name": "Vex", "themes": "Sly Rogue"})
    answers = await track.at_once(*[partial(ann.click, builder, "Finish")] * 2)
    assert not any(answer.text.startswith("⚠️") for answer in answers)
    after = await stored(track.url, server)
    assert [character.name for character in after.characters] == ["Vex"]
    assert (len(after.history), [draft.sheet for draft in after.drafts]) == (1, [None])


async def double_confirm(track, server):
    _, gm, _, bob = server
    await bob.slash("char create", **TULKOTH)
    # The same button twice, and the same command sent twice.
    first, second = await gm.slash("levelup"), await gm.slash("levelup")
    await track.at_once(*(partial(gm.click, card, "Confirm") for card in (first, first, second)))
    after = await stored(track.url, server)
    assert [each.status for each in after.milestones].count("granted") == 1
    assert (after.character("Tulkoth").sheet.level, after.hp()) == (2, 33)


async def fifty_blows(track, server):
    _, gm, _, bob = server
    await bob.slash("char create", **TULKOTH)
    await gm.click(await gm.slash("levelup", levels=5), "Confirm")
    full = (await stored(track.url, server)).hp()
    blows = [partial(who.slash, "hp", change="-1", character="Tulkoth") for who in (gm, bob)]
    answers = await track.at_once(*blows * 25)
    assert len({answer.text for answer in answers if not answer.private}) == 50
    after = await stored(track.url, server)
    assert after.hp() == full - 50
    assert after.lines("HP") == [f"HP {hp} → {hp - 1}" for hp in range(full, full - 50, -1)]


RACES = (
    approve_with_approve,
    approve_with_decline,
    two_reveals_for_the_last_slot,
    double_finish,
    double_confirm,
    fifty_blows,
)


async def test_exactly_one_wins_or_all_add_up(host, discord, database_url):
    track = Track(database_url)
    async with host.on(database_url).bot() as bot:
        for _ in range(ROUNDS):
            for race in RACES:
                await race(track, await discord.new_server())
            discord.forget()
        assert "Traceback" not in bot.log
    assert not (await audit(database_url)).problems
    print(f"\n{ROUNDS} rounds of {len(RACES)} races: {dict(track.tally)}")  # noqa: T201
