"""Four characters against an ogre and five goblins, by taps. Every number is worked out by hand.

          rank  HP  MP  Armour  attacks with
Pip         4   14  16    12    Dagger, d20 + AGI 3 + Blades 2, for 1d4 + 3
Wren        3   14  16    11    Flame, 4 MP, d20 + INT 3 against Guard, for 2d6 on several
Goblins     2    7         12   d20 + 3, for 1d6 + 1
Oda         1   20  22    10    Mend, 2 MP, heals 1d8 + WIL 2
Tulkoth     0   22  14    16    Mace, d20 + STR 3 + Blunt Weapons 2, for 1d8 + 3
Ogre       -3   26        13    Club, d20 + STR 4, for 2d8 + 4. Its Resolve is 8
"""

import re

from tests.flows.fighting import describe, edit_entry, equip, make, strike
from tests.flows.table import TULKOTH
from tests.flows.test_library import paste

GOBLINS = [f"Goblin {n}" for n in range(1, 6)]


async def set_up(table):
    gm, ann, bob, cy, dee = table.gm, table.ann, table.bob, table.join("Cy"), table.join("Dee")
    await paste(gm, "abilities", "Flame 4: a sheet of fire\nHex 3")
    shelf = await gm.press(await gm.slash("library list"), "Say what they do")
    await edit_entry(
        gm, shelf, "Flame", "Attacks several, against Guard", to_hit="INT", amount="2d6"
    )
    await edit_entry(
        gm,
        shelf,
        "Hex",
        "Attacks one, against Resolve",
        to_hit="INT",
        condition="Hexed -4, 1 round",
    )
    await make(ann, "Pip", "AGI 3, INT 1, STR -1, SIZ -1, CHA 2", skills="Blades 2")
    await equip(ann, "Dagger, Torch")
    await make(cy, "Wren", "INT 3, STR 1, SIZ -1, PER 1", abilities="Flame, Hex")
    await make(dee, "Oda", "WIL 2, END 1, SIZ 1, INT 1, CHA -1", abilities="Mend 2")
    await bob.slash("char create", **TULKOTH)
    await equip(gm, "Mace, Chain mail: Armour +2", "Tulkoth")
    await make(gm, "Ogre", "STR 4, AGI -1, INT -2, END 2, SIZ 3", npc=True)
    await equip(gm, "Club", "Ogre")
    await describe(gm, "Club", "Ogre", to_hit="STR", amount="2d8 + STR")
    await gm.slash("item add", name="Ruby", count=3, character="Ogre")
    await gm.slash("init add", name="Ogre")
    added = await gm.slash(
        "init add", name="Goblin", count=5, hp=7, guard=12, rank=2, to_hit=3, damage="1d6+1"
    )
    return (gm, ann, bob, cy, dee), added.then


class Fight:
    def __init__(self, table, card, shoot):
        self.table, self.card, self.shoot = table, card, shoot
        self.messages = []

    async def seen(self, answer):
        self.messages += [each for each in (answer, *answer.followups) if not each.private]
        await self.shoot(answer)
        return answer

    async def next(self, person):
        passed = await self.seen(await person.press(self.card, "Next"))
        self.card = passed.then
        return passed

    async def turn(self, person, up, what, whom, dice, *expected):
        """Attack, its form, and Next. Gives the attack's card and what Next left."""
        assert f"{up} is up" in self.card
        before = person.interactions
        self.table.dice.will_show(*dice)
        result = await self.seen(await strike(person, self.card, what, *whom))
        assert not self.table.dice.faces
        assert [text for text in expected if text not in result] == [], result
        self.card = result.then
        passed = await self.next(person)
        assert person.interactions - before == 3
        return result, passed


async def unseen(answer):
    pass


async def test_four_characters_beat_an_ogre_and_five_goblins(table):
    await play(table, unseen)


async def play(table, shoot):
    (gm, ann, bob, cy, dee), card = await set_up(table)
    fight = Fight(table, card, shoot)
    turn = fight.turn
    await fight.next(gm)

    await turn(
        ann,
        "Pip",
        "Dagger",
        ["Goblin 1"],
        (7, 4),
        "12 against Armour",
        "for 7",
        "Goblin 1 is unconscious",
    )
    await turn(
        cy,
        "Wren",
        "Flame",
        GOBLINS[1:4],
        (9, 8, 20, 3, 4),
        "Hits Goblin 2 for 7",
        "Misses Goblin 3",
        "Goblin 4 is unconscious",
        "12 left",
    )
    await turn(gm, "Goblin 3", "Attack", ["Tulkoth"], (12,), "Misses Tulkoth")
    await turn(gm, "Goblin 5", "Attack", ["Pip"], (9, 6), "Hits Pip for 7", "7/14 HP")
    assert "7/14" in fight.card
    await turn(dee, "Oda", "Mend", ["Pip"], (1,), "Heals Pip for 3", "10/14 HP", "20 left")
    await turn(bob, "Tulkoth", "Mace", ["Ogre"], (8, 8), "13 against Armour", "Hits Ogre for 11")
    felled, _ = await turn(gm, "Ogre", "Club", ["Pip"], (8, 3, 3), "for 10", "Pip is unconscious")

    await table.restart()
    assert "Round 2" in fight.card
    await fight.seen(await gm.answer(felled, "Pip dies"))
    await turn(cy, "Wren", "Hex", ["Ogre"], (5,), "8 against Resolve", "Hexed −4 (1 round)")
    assert "Hexed (1 round)" in fight.card
    assert "Pip" not in fight.card
    await turn(gm, "Goblin 3", "Attack", ["Wren"], (8, 5), "8/14 HP")
    await turn(gm, "Goblin 5", "Attack", ["Wren"], (15, 5), "2/14 HP", "Wren is bloodied")
    await turn(dee, "Oda", "Mend", ["Wren"], (8,), "Heals Wren for 10", "12/14 HP")
    await turn(bob, "Tulkoth", "Mace", ["Ogre"], (15, 7), "for 10", "Ogre is bloodied")
    behind_the_screen = await gm.press(fight.card, "GM view")
    await shoot(behind_the_screen)
    assert behind_the_screen.private
    assert "Ogre ❤️ 5/26" in behind_the_screen
    assert "Goblin 3 ❤️ 7/7" in behind_the_screen
    assert "Only a GM" in (await bob.press(fight.card, "GM view")).refusal
    # 15 + 4 would beat his 16, but for the hex.
    _, passed = await turn(gm, "Ogre", "Club", ["Tulkoth"], (15,), "Misses Tulkoth")
    assert "Hexed ends on Ogre" in passed
    assert "Hexed" not in fight.card

    await turn(
        cy,
        "Wren",
        "Flame",
        ["Goblin 3", "Goblin 5"],
        (9, 9, 6, 1),
        "Goblin 5 is unconscious",
        "5 left",
    )
    await turn(dee, "Oda", "Unarmed", ["Ogre"], (13, 2), "Hits Ogre for 2")
    await turn(bob, "Tulkoth", "Mace", ["Ogre"], (8, 1), "Hits Ogre for 4", "The last foe falls")
    assert "Every foe is down" in fight.card
    await fight.seen(await gm.press(fight.card, "End"))

    await fight.seen(
        await gm.slash("item give", name="Ruby", count=3, to="Tulkoth", character="Ogre")
    )
    for friend in ("Wren", "Oda"):
        await fight.seen(await bob.slash("item give", name="Ruby", to=friend))
    for player in (bob, cy, dee):
        assert "LOOT\nRuby\n" in f"{(await player.sheet()).text}\n"
    assert "Pip leaves the story" in await ann.slash("chronicle")

    told = "\n".join(each.text for each in fight.messages)
    assert not re.search(r"/(26|7)\b|against \w+ \d|2d8|1d6 ?\+ ?1", told)
    assert not [each for each in fight.messages if "Next" in gm.sees(each).buttons]
