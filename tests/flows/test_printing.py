"""Sheets and the book on paper, read back from their PDFs."""

import re
import sys
from io import BytesIO

import discord
import pytest
from pypdf import PdfReader

from bot.features.printing import press, service
from rules.registry import RULESETS
from tests.flows.fighting import describe, make
from tests.flows.table import TULKOTH, VEX, WIZARD, picture
from tests.flows.test_limits import bring, fullest_sma, names
from tests.flows.test_third_game import MICE

POINTS_A_MM = 72 / 25.4
# No font has a character that Unicode has not assigned.
NO_LETTER = "\U0002fff0"


def squeezed(text):
    """Where lines break, and what is in capitals, is the page's own affair."""
    return re.sub(r"[\s\u200b\xad]", "", text).casefold()


class Paper:
    def __init__(self, data):
        self.pages = PdfReader(BytesIO(data)).pages
        self.text = "\n".join(page.extract_text() for page in self.pages)
        self.letters = squeezed(self.text)

    def __contains__(self, text):
        return squeezed(text) in self.letters

    def __repr__(self):
        return self.text

    def lacks(self, *texts):
        return [text for text in texts if text not in self]


async def paper(answer):
    assert answer.private
    return Paper(await answer.files[0].read())


async def printed(person, **options):
    return await paper(await person.slash("char print", **options))


async def book(person, **options):
    return await paper(await person.press(await person.slash("chronicle", **options), "Print"))


async def test_an_sma_sheet_is_one_page_that_fits_a4_and_letter(bob, tulkoth):
    await bob.slash("char portrait", image=("me.png", picture()))
    await bob.slash("hp", change="-7")
    sheet = await printed(bob)
    assert not sheet.lacks("Tulkoth", "Level 1", "played by Bob", "STR +3", "WIL −2", "Brawn +1")
    assert not sheet.lacks("Max HP 22", "15 left when printed", "Max MP", "Guard 14")
    [page] = sheet.pages
    assert page.mediabox.width <= 210.01 * POINTS_A_MM
    assert page.mediabox.height <= 11 * 72
    assert [each.image.size for each in page.images] == [(40, 20)]


async def test_a_sheet_says_what_its_entries_do_and_what_play_has_added(gm, bob):
    await make(bob, "Mira", abilities="Roar 1")
    await describe(bob, "Roar", description="Shakes the rafters.")
    await gm.slash("item add", name="Ruby", count=3, character="Mira")
    await gm.slash("condition add", name="Poisoned -2", character="Mira")
    sheet = await printed(bob)
    assert not sheet.lacks("Roar 1 MP Shakes the rafters.", "Ruby ×3", "Poisoned −2")
    assert "Unarmed STR + Unarmed against Armour, 1d4 + STR damage" in sheet
    assert len(sheet.pages) == 1


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (VEX, ["Sly Rogue +3 undetermined +3 undetermined +3", "Every roll checks", "Notes"]),
        ({"rules": "theme-points", "themes": "Old spy 4, ? 3"}, ["Old spy +4 undetermined +3"]),
        (
            {"rules": "classical", "attributes": "STR 3", "abilities": "Riding 2"},
            ["STR +3", "WIT 0", "Riding +2", "Physical checks", "Social checks", "To spend"],
        ),
    ],
    ids=["themes", "theme-points", "classical"],
)
async def test_each_samsara_sheet_is_one_page(ann, typed, expected):
    made = await ann.slash("char create", **typed | {"name": "Vex", "motives": "Greed 2"})
    if "Finish" in made.buttons:
        await ann.press(made, "Finish")
    sheet = await printed(ann)
    assert not sheet.lacks("Vex", "Greed +2", *expected)
    assert len(sheet.pages) == 1


async def test_a_third_game_prints_too(table, ann, monkeypatch):
    monkeypatch.setitem(RULESETS, "mice", MICE)
    await table.restart()
    builder = await ann.answer(await ann.slash("char create"), "Mice", name="Pip", knacks="Hide 2")
    await ann.press(builder, "Finish")
    assert not (await printed(ann)).lacks("Pip", "Season 1", "Knacks Hide +2", "1 crumb")
    assert not (await printed(ann, blank="mice")).lacks("Mice", "Knacks", "3 crumbs")


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("themes", ["Themes +3 +3 +3", "Motives"]),
        ("theme-points", ["Themes", "To spend at Hero"]),
        ("classical", ["STR DEX STA QWK", "Abilities", "Mental checks"]),
        ("sma", ["AGI END SIZ STR", "Max HP Max MP", "Skills", "Species", "6 feat points"]),
    ],
)
async def test_a_blank_sheet_is_one_page(ann, rules, expected):
    sheet = await printed(ann, blank=rules)
    assert not sheet.lacks("Name", "Player", *expected)
    assert len(sheet.pages) == 1


@pytest.mark.parametrize("letter", ["W", "Ж"])
async def test_the_fullest_sheet_flows_on_and_loses_nothing(gm, ann, letter):
    def long(length, tag=""):
        return f"{tag}{letter * length}"[:length]

    await gm.press(await bring(ann, fullest_sma(long)), "Approve")
    sheet = await printed(ann)
    # A page's foot may come in the middle of anything.
    sheet.letters = re.sub(
        f"n{letter.casefold()}{{59}}·maincampaign·.*?2026\\d+", "", sheet.letters
    )
    assert not sheet.lacks(*(name for kind in "sfae" for name in names(long, kind)))
    assert not sheet.lacks(*names(long, "t", 99), f"Species {long(1000)} Background {long(1000)}")
    assert len(sheet.pages) > 5


async def test_typed_text_stays_text(gm, ann):
    typed = ['#read("/etc/passwd")', '#import "@preview/x:1.0.0"', "*a* _b_ $c$ <d> @e // f \\ ]"]
    sheet = {"rules": "themes", "name": "#panic()", "themes": {name: {} for name in typed}}
    await gm.press(await bring(ann, sheet | {"description": "= Ελένη -- Жанна"}), "Approve")
    await gm.answer(await gm.slash("chronicle"), "Add a note", note="#pagebreak() ```x")
    assert not (await printed(ann)).lacks("#panic()", "= Ελένη -- Жанна", *typed)
    assert not (await book(ann)).lacks("Enter #panic()", "#pagebreak() ```x", *typed)


def test_no_template_imports_a_package():
    sources = [path.read_text(encoding="utf-8") for path in press.TEMPLATES.iterdir()]
    imports = {name for text in sources for name in re.findall(r"(?:import|include) (\S+)", text)}
    assert imports == {'"style.typ":'}


async def test_a_name_that_no_font_can_draw_is_reported_and_left_as_a_gap(ann):
    await ann.slash("char create", **VEX | {"name": f"Zoë {NO_LETTER} Ωmega"})
    answer = await ann.slash("char print")
    assert f"can draw all of “Zoë {NO_LETTER} Ωmega”, so" in answer
    assert "Zoë __ Ωmega" in await paper(answer)
    assert "typst" not in sys.modules


async def test_a_sealed_theme_prints_only_for_its_player_and_the_gm(gm, ann, bob, vex, tulkoth):
    asked = await ann.slash("theme reveal", theme="Assassin", story="The duke.", secret=True)
    await gm.press(await gm.press(asked.alert, "Open"), "Approve")
    await gm.slash("char create", rules="sma", name="Ogre", attributes="STR 9", npc=True)
    for person in (ann, gm):
        answer = await person.slash("char print", character="Vex")
        assert "sealed Theme" in answer
        assert "Assassin +3" in await paper(answer)
    party = await printed(gm, party=True)
    assert len(party.pages) == 2
    for handed_out in (party, await printed(bob, character="Vex"), await book(gm)):
        assert handed_out.lacks("Vex", "Assassin", "Sealed", "Ogre") == [
            "Assassin",
            "Sealed",
            "Ogre",
        ]
    assert "Only a GM" in (await ann.slash("char print", party=True)).refusal
    assert "Only a GM" in (await ann.slash("char print", character="Ogre")).refusal


async def test_what_cannot_be_printed_is_refused(gm, ann):
    assert "nobody to print" in (await gm.slash("char print", party=True)).refusal
    assert "You have no character" in (await ann.slash("char print")).refusal
    assert "only one" in (await gm.slash("char print", blank="sma", party=True)).refusal


async def test_the_book_has_the_cast_and_then_the_story_in_order(table, gm, ann, bob, vex, tulkoth):
    await ann.slash("char portrait", image=("me.png", picture()))
    await gm.press(await ann.slash("theme reveal", theme=WIZARD, story="I know runes."), "Approve")
    await gm.level_up(milestone="The tower falls")
    await bob.slash("char retire", note="He held the bridge.")
    whole = await book(bob)
    order = ["Main campaign", "The cast", "retired", "The story", "Enter Vex", "Enter Tulkoth"]
    order += ["I know runes.", "The tower falls", "He held the bridge."]
    places = [whole.letters.index(squeezed(text)) for text in order]
    assert places == sorted(places)
    assert len(whole.pages[1].images) == 1
    assert (await book(bob, character="Vex")).lacks("I know runes.", "bridge") == ["bridge"]


async def test_the_book_holds_only_what_its_reader_may_read(table, gm, ann, bob, vex):
    hidden = {bob.actor: discord.PermissionOverwrite(view_channel=False)}
    cellar = table.guild.create_text_channel("cellar", overwrites=hidden)
    card = await ann.at(cellar).slash("theme reveal", theme="Spy", story="I sold the keys.")
    await gm.at(cellar).press(card, "Approve")
    await gm.at(cellar).answer(await gm.at(cellar).slash("chronicle"), "Add a note", note="A plot.")
    assert not (await book(ann)).lacks("I sold the keys.", "A plot.")
    answer = await bob.press(await bob.slash("chronicle"), "Print")
    assert "leaves out 2 passages" in answer
    assert (await paper(answer)).lacks("revealed as Spy", "keys", "plot") == ["keys", "plot"]


async def parts(person, answer):
    papers = [await paper(answer)]
    while answer.followups:
        answer = await person.press(answer.then, "Print the next part")
        papers.append(await paper(answer))
    return papers


async def test_what_is_too_long_for_one_file_comes_in_parts(gm, ann, bob, vex, monkeypatch):
    monkeypatch.setattr(service, "MOST_WORK", 200)
    await bob.slash("char create", **TULKOTH)
    await gm.answer(await gm.slash("chronicle"), "Add a note", note="The end.")
    party = await parts(gm, await gm.slash("char print", party=True))
    assert [("Tulkoth" in each, "Vex" in each) for each in party] == [(True, False), (False, True)]
    volumes = await parts(ann, await ann.press(await ann.slash("chronicle"), "Print"))
    assert len(volumes) > 2
    for text in ("played by Ann", "played by Bob", "Enter Vex", "Enter Tulkoth", "The end."):
        assert sum(text in each for each in volumes) == 1, text
    assert ["Continued in" in each for each in volumes] == [True] * (len(volumes) - 1) + [False]


async def test_the_longest_names_of_attributes_and_the_longest_story_print_whole(gm, ann):
    attributes = [f"Quality {letter} of {'a very long name ' * 5}"[:99] + "x" for letter in "ABCDE"]
    sheet = {"rules": "classical", "name": "Oda", "settings": {"attributes": attributes}}
    await gm.press(await bring(ann, sheet), "Approve")
    assert not (await printed(ann)).lacks(*attributes, "Every roll checks")
    note = "\n".join(f"Line {number:04}" for number in range(100))
    await gm.answer(await gm.slash("chronicle"), "Add a note", note=note)
    assert not (await book(ann)).lacks(*note.splitlines())
