"""/char export, import and portrait."""

import json
import re
from base64 import b64encode
from collections import Counter
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from PIL import Image

from bot.features.transfer import character_file
from rules.core.refusal import Refusal
from rules.registry import RULESETS
from tests.flows.table import TULKOTH, WIZARD, picture

GOLDEN = Path(__file__).with_name("golden")
SMA = (GOLDEN / "sma.json").read_text(encoding="utf-8")


async def export(player, **options):
    answer = await player.slash("char export", **options)
    assert answer.private
    return await answer.files[0].read()


async def bring(player, data, **options):
    return await player.slash("char import", file=("character.json", data), **options)


def assert_holds(file, released):
    """Everything that the released file had, in its order. Later versions add to it."""

    def cut_to(new, old):
        if isinstance(old, dict):
            return [(k, cut_to(v, old[k])) for k, v in new.items() if k in old and k != "version"]
        return new

    old = json.loads(released)
    assert cut_to(json.loads(file), old) == cut_to(old, old)


def changed(edit):
    document = json.loads(SMA)
    edit(document)
    return json.dumps(document).encode()


@pytest.mark.parametrize("rules", RULESETS)
async def test_a_file_from_the_first_release_loses_nothing(gm, rules):
    golden = (GOLDEN / f"{rules}.json").read_bytes().replace(b"\r\n", b"\n")
    assert not (await bring(gm, golden)).then.private
    assert_holds(await export(gm), golden)


async def test_a_version_2_file_loses_nothing(gm, ann):
    golden = (GOLDEN / "sma-version-2.json").read_bytes()
    await gm.press((await bring(ann, golden)).then, "Approve")
    sheet = await ann.sheet()
    facts = ["Level 2", "30/37 HP", "19/21 MP", "Poisoned −2 (3 rounds)", "Ruby ×3"]
    facts += ["Giant slayer +1 ✨", "covers climbing", "Undetermined +1", "3 skill points"]
    assert [fact for fact in facts if fact not in sheet] == []
    assert len(sheet.files) == 1
    assert "I have felled bigger." in await ann.press(sheet, "Stories")
    assert "Shakes the rafters." in await ann.press(sheet, "Details")
    assert "The gate" in (await ann.pick(sheet, "Heave")).public
    assert_holds(await export(ann), golden)


async def test_a_character_travels_whole_to_another_server(table, gm, bob, tulkoth):
    await gm.level_up()
    await bob.slash("hp", change="-4")
    await bob.slash("roll", what="STR + Brawn", save_as="Lift")
    await bob.slash("char portrait", image=("me.png", picture()))
    file = await export(bob)
    elsewhere = table.another_server()
    request = (await bring(elsewhere.ann, file)).then
    assert "Starting level: 2, where new characters here have 1" in request
    assert "no character" in (await elsewhere.ann.sheet()).refusal
    await elsewhere.gm.press(request, "Approve")
    assert await export(elsewhere.ann) == file
    assert "29/33 HP" in await elsewhere.ann.sheet()


@pytest.mark.parametrize(
    "data",
    [
        SMA.replace("\n", "\r\n").encode("utf-8-sig"),
        SMA.encode("utf-16"),
        json.dumps(json.loads(SMA), separators=(",", ":")).encode(),
        b"\n\n" + json.dumps(json.loads(SMA), indent="\t").encode() + b"\n\n",
        changed(lambda document: document.update(owner=1234)),
    ],
    ids=["notepad", "utf-16", "minified", "tabs", "with an owner"],
)
async def test_a_resaved_file_imports_the_same(gm, data):
    await bring(gm, data)
    assert_holds(await export(gm), SMA)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SMA.encode()[:300], "cut off"),
        (b"", "cut off"),
        (picture(), "not"),
        (b"[]", "format"),
        (b"[" * 100_000, "nesting"),
        (b" " * 2**20 + SMA.encode(), "1 MiB"),
        (SMA.replace('"AGI": 1', '"AGI": 1, "AGI": 2').encode(), "“AGI” is in the file twice"),
        (changed(lambda d: d.update(version=99)), "version"),
        (changed(lambda d: d.update(portrait="AAAA")), "portrait"),
        (changed(lambda d: d["sheet"].update(rules="d20")), "rules"),
        (changed(lambda d: d["sheet"].update(name="")), "needs a name"),
        (changed(lambda d: d["sheet"].update(name="a\0b")), "sheet.name"),
        (changed(lambda d: d["sheet"].update(name="\ud800")), "sheet.name"),
        (changed(lambda d: d["sheet"].update(luck=3)), "sheet.luck"),
        (changed(lambda d: d["sheet"]["attributes"].update(STR=9)), "STR is +9"),
        (changed(lambda d: d["sheet"]["skills"].update(Brawn="lots")), "sheet.skills.Brawn"),
        (changed(lambda d: d["saved_rolls"].update(Lift="a\0")), "saved_rolls.Lift"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(gm, data, cause):
    assert cause in (await bring(gm, data)).refusal
    assert "Nobody yet" in await gm.slash("char list")


async def test_an_import_never_overwrites(gm, ann):
    await bring(ann, SMA.encode())
    assert "already waiting" in (await bring(ann, SMA.encode())).refusal
    await bring(gm, SMA.encode())
    assert "is taken" in (await bring(gm, SMA.encode())).refusal
    assert "is taken" in (await gm.press(await gm.slash("pending"), "Approve")).refusal
    assert (await bring(gm, SMA.encode(), name="Twin")).then.text.startswith("Twin")


async def test_an_import_is_no_way_round_the_gm(ann, vex):
    document = json.loads(await export(ann))
    document["sheet"]["themes"][WIZARD] = {}
    document["sheet"]["undetermined"].pop()
    assert (
        "Approve" in (await bring(ann, json.dumps(document).encode(), name="Vex II")).then.buttons
    )
    assert list(await ann.suggestions("char show", "character")) == ["Vex"]
    npc = changed(lambda d: d["sheet"].update(npc=True))
    assert "Only a GM" in (await bring(ann, npc)).refusal


async def test_only_the_player_or_a_gm_exports(ann, tulkoth):
    assert "another player's" in (await ann.slash("char export", character="Tulkoth")).refusal


async def test_a_phone_photo_comes_out_upright_small_and_without_its_notes(
    table, ann, bob, tulkoth
):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "PhoneMaker"  # to be turned a quarter clockwise
    await bob.slash("char portrait", image=("me.jpg", picture((4000, 2000), "JPEG", exif=notes)))
    await table.restart()
    stored = await (await ann.sheet("Tulkoth")).files[0].read()
    portrait = Image.open(BytesIO(stored)).convert("RGB")
    assert portrait.size == (160, 320)
    assert portrait.getpixel((80, 10))[0] > 200
    assert portrait.getpixel((80, 310))[2] > 200
    assert b"PhoneMaker" not in stored


def huge():
    Image.new("1", (8000, 7000)).save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"just text", "no image"),
        (lambda: picture((900, 900), "JPEG")[:900], "cut off"),
        (lambda: bytes(10 * 2**20 + 1), "10 MiB"),
        (huge, "50 megapixels"),
    ],
)
async def test_a_bad_portrait_is_refused_and_the_old_one_stays(bob, make, cause):
    await bob.slash("char create", **TULKOTH)
    await bob.slash("char portrait", image=("me.png", picture()))
    assert cause in (await bob.slash("char portrait", image=("me.png", make()))).refusal
    assert (await bob.sheet()).files


async def test_the_manuals_least_file_imports(gm):
    manual = (Path(__file__).parents[2] / "docs/export-format.md").read_text(encoding="utf-8")
    example = manual.split("```json")[1].split("```")[0]
    assert "Sly Rogue +3" in (await bring(gm, example.encode())).then


async def test_the_gm_is_shown_all_that_an_import_would_smuggle_in(gm, ann):
    rung = {"feats": {"Gift": {"cost": 0, "bonuses": {"HP": 500}}}}
    ladder = {"name": "Champion (example)", "rungs": {"2": rung}}
    settings = {"level": 2, "two_at_three": True, "checklist_gains": True, "theme_rating": 9}
    edit = {"ladder": ladder, "rolled": [-3] * 7 + [3], "settings": settings}
    edit["attributes"] = dict.fromkeys(("AGI", "END", "SIZ", "CHA", "INT", "PER", "WIL"), -3) | {
        "STR": 3
    }
    edit["skills"] = {}
    shown = await gm.pages((await bring(ann, changed(lambda d: d["sheet"].update(edit)))).then)
    for smuggled in ("HP +500", "claims to have rolled", "Theme rating: 9", "7 feat points"):
        assert smuggled in shown


async def test_a_portrait_is_removed_only_on_purpose(bob, tulkoth):
    await bob.slash("char portrait", image=("me.png", picture()))
    asked = await bob.slash("char portrait")
    assert (await bob.sheet()).files
    await bob.press(asked, "Remove the portrait")
    assert not (await bob.sheet()).files


@pytest.mark.parametrize("rules", RULESETS)
def test_a_mangled_file_gives_a_legal_character_or_a_refusal(rules, capped):
    golden = json.loads((GOLDEN / f"{rules}.json").read_bytes())
    golden["portrait"] = b64encode(picture()).decode()
    tokens, chance = re.findall(rb'"[^"]*"|[^"]', json.dumps(golden).encode()), Random(rules)
    junk = [b"", b"null", b"-1", b"9" * 5000, b"1e999", b"[", b"{}", b'"\\ud800"', b"\xff", b"\0"]
    outcomes = Counter()
    for _ in range(1500):
        mangled = list(tokens)
        mangled[chance.randrange(len(tokens))] = chance.choice([*junk, *chance.sample(tokens, 9)])
        try:
            outcomes[len(character_file.read(b"".join(mangled)).sheet.problems())] += 1
        except Refusal:
            outcomes["refused"] += 1
    assert set(outcomes) == {0, "refused"}


async def test_an_old_remove_button_spares_a_newer_portrait(bob, tulkoth):
    await bob.slash("char portrait", image=("me.png", picture()))
    old = await bob.slash("char portrait")
    await bob.slash("char portrait", image=("me.png", picture((20, 40))))
    assert "a newer portrait" in (await bob.press(old, "Remove the portrait")).refusal
    assert (await bob.sheet()).files
    await bob.press(await bob.slash("char portrait"), "Remove the portrait")
    assert not (await bob.sheet()).files


async def test_a_reworded_theme_keeps_its_story_in_every_file(table, gm, ann, vex):
    await gm.press(await ann.slash("theme reveal", theme="Old spyy", story="It was me"), "Approve")
    await gm.edit("Themes", "Vex", themes="Sly Rogue; Old spy; ?")
    await gm.press(await ann.slash("theme reveal", theme="Cook"), "Approve")
    exported = await (await ann.slash("char export")).files[0].read()
    assert json.loads(exported)["stories"] == {"Old spyy": "It was me", "Cook": ""}

    importer = table.another_server().gm
    await bring(importer, exported)
    download = await importer.press(await importer.slash("privacy"), "Download")
    with ZipFile(BytesIO(await download.files[0].read())) as files:
        [name] = (name for name in files.namelist() if name.endswith("Vex.json"))
        assert json.loads(files.read(name))["stories"] == {"Old spyy": "It was me", "Cook": ""}


@pytest.mark.parametrize("second_story", ["", "Undone"])
async def test_a_theme_that_is_taken_again_keeps_the_story_that_stands(gm, ann, vex, second_story):
    await gm.press(await ann.slash("theme reveal", theme="Spy", story="It was me"), "Approve")
    await gm.press(await ann.slash("theme reveal", theme="Spy", story=second_story), "Approve")
    if second_story:
        await gm.press(await gm.slash("char history", character="Vex"), "Undo")
    assert "It was me" in await ann.press(await ann.sheet(), "Stories")
    exported = await (await ann.slash("char export")).files[0].read()
    assert json.loads(exported)["stories"] == {"Spy": "It was me"}
