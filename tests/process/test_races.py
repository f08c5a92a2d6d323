"""Several people at once, on the real process. RACE_ROUNDS sets how often each race is run."""

import asyncio
import os
from collections import Counter
from functools import partial
from random import Random

from bot.hosting.audit import audit
from tests.flows.played import GOLDEN
from tests.flows.table import TULKOTH, VEX, WIZARD
from tests.process.actors import Upload
from tests.process.stored import stored

ROUNDS = int(os.environ.get("RACE_ROUNDS", "5"))
# An import starts a worker process, and so takes longer than all the other races together.
ROUNDS_AN_IMPORT = 5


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


async def two_gives_of_the_last_torch(track, server):
    _, gm, ann, bob = server
    await ann.slash("char create", **VEX)
    await bob.slash("char create", **TULKOTH)
    await bob.slash("item add", name="Torch")
    give = {"name": "Torch", "to": "Vex", "character": "Tulkoth"}
    answers = await track.at_once(*(partial(who.slash, "item give", **give) for who in (gm, bob)))
    assert sum(answer.private for answer in answers) == 1
    after = await stored(track.url, server)
    assert after.lines("Gave") == ["Gave Torch ×1 to Vex"]
    assert after.lines("Received") == ["Received Torch ×1 from Tulkoth"]
    assert [len(each.play_state.loot) for each in after.characters] == [1, 0]


async def double_attack_and_double_undo(track, server):
    _, gm, _, bob = server
    await bob.slash("char create", **TULKOTH)
    await gm.slash("init add", name="Rat", rank=99, damage="3", to_hit=99)
    form = await gm.click(await gm.slash("init next"), "Attack")
    [whom] = (o["value"] for o in form.fields["whom"]["options"] if o["label"] == "Tulkoth")
    blow, _ = await track.at_once(*[partial(gm.submit, form, {"whom": whom})] * 2)
    after = await stored(track.url, server)
    assert (len(after.attacks), after.hp()) == (1, 19)
    await track.at_once(*[partial(gm.click, blow, "Undo")] * 2)
    after = await stored(track.url, server)
    assert (len(after.lines("Rat's")), after.hp()) == (2, 22)


async def a_party_answers_a_call_twice(track, server):
    _, gm, ann, bob = server
    await ann.slash("char create", **VEX)
    await bob.slash("char create", **TULKOTH)
    call = await gm.slash("call", what="Jump", against="hard")
    rolls = [partial(who.submit, await who.click(call, "Roll"), {}) for who in (ann, bob)]
    await track.at_once(*rolls * 2)
    after = await stored(track.url, server)
    rolled = sorted(attempt.character_id for attempt in after.attempts)
    assert rolled == [character.id for character in after.characters]


async def confirm_with_cancel_of_an_import(track, server):
    gm = server.gm
    preview = await gm.slash("campaign import", file=Upload("a.jsonl", GOLDEN.read_bytes()))
    confirms = [partial(gm.click, preview, "Confirm")] * 2
    *confirmed, _ = await track.at_once(*confirms, partial(gm.click, preview, "Cancel"))
    after = await stored(track.url, server)
    is_in = any("is here" in answer for answer in confirmed)
    assert not any(campaign.staging for campaign in after.campaigns)
    cast = sorted(each.name for each in after.characters if not each.deleted_at)
    assert cast == (["Ogre", "Old Tom", "Tulkoth", "Vex"] if is_in else [])
    track.tally["Confirm won" if is_in else "Cancel won"] += 1


RACES = (
    approve_with_approve,
    approve_with_decline,
    two_reveals_for_the_last_slot,
    double_finish,
    double_confirm,
    fifty_blows,
    two_gives_of_the_last_torch,
    double_attack_and_double_undo,
    a_party_answers_a_call_twice,
)


async def test_exactly_one_wins_or_all_add_up(host, discord, database_url):
    track = Track(database_url)
    async with host.on(database_url).bot() as bot:
        for number in range(ROUNDS):
            for race in RACES:
                await race(track, await discord.new_server())
            if number % ROUNDS_AN_IMPORT == 0:
                await confirm_with_cancel_of_an_import(track, await discord.new_server())
            discord.forget()
        assert "Traceback" not in bot.log
    assert not (await audit(database_url)).problems
    print(f"\n{ROUNDS} rounds of {len(RACES)} races: {dict(track.tally)}")  # noqa: T201
