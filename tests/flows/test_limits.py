"""With every field at its limit, everything can be reached and Discord refuses nothing.

Each answer is measured against Discord's limits as it is seen.
"""

import json

import pytest

from tests.flows.seen import Form
from tests.flows.table import TULKOTH, VEX


@pytest.fixture(params=["🐉", "龍", "*"], ids=["emoji", "cjk", "markdown"])
def long(request):
    def text(length, tag=""):
        return f"{tag}{request.param * length}"[:length]

    return text


def names(long, prefix, count=100):
    return [long(100, f"{prefix}{n:02}x") for n in range(count)]


def fullest_sma(long):
    return {
        "rules": "sma",
        "name": long(60, "N"),
        "settings": {"level": 100, "theme_slots": 40, "extra_slots": 60},
        **{key: long(1000) for key in ("description", "species", "background", "appearance")},
        "attributes": {"STR": 3, "INT": 1},
        "themes": {n: {"covers": [f"c{n}"[:100]]} for n in names(long, "t", 99)},
        "undetermined": [0],
        "skills": dict.fromkeys(names(long, "s"), 1),
        "feats": {n: {"cost": 1, "bonuses": {"HP": 1, "Guard": 1}} for n in names(long, "f")},
        "abilities": dict.fromkeys(names(long, "a"), 1),
        "equipment": {n: {"Armour": 1} for n in names(long, "e")},
    }


async def bring(player, sheet):
    document = {"format": "untold-character", "version": 1, "sheet": sheet}
    file = ("full.json", json.dumps(document, ensure_ascii=False).encode())
    return (await player.slash("char import", file=file)).then


@pytest.fixture
async def fullest(gm, ann, long):
    request = await bring(ann, fullest_sma(long))
    assert names(long, "e")[-1] in await gm.pages(request)
    await gm.press(request, "Approve")
    return await ann.sheet()


async def test_the_fullest_sheet_is_shown_whole_and_exported(table, ann, long, fullest):
    shown = await ann.pages(fullest)
    assert [n for kind in "sfae" for n in names(long, kind) if n not in shown] == []
    assert shown.count(long(1000)) == 4
    file = await (await ann.slash("char export")).files[0].read()
    elsewhere = table.another_server().gm
    await elsewhere.slash("char import", file=("a.json", file))
    assert await (await elsewhere.slash("char export")).files[0].read() == file


async def test_every_trait_of_the_fullest_sheet_can_be_rolled(ann, long, fullest):
    card, offered = fullest, set()
    for _ in range(12):
        offered |= {label[:4] for label in card.options}
        card = await ann.press(card, "More traits")
    assert offered >= {name[:4] for name in names(long, "s")}
    assert "d20" in (await ann.pick(fullest, "s00x", "STR")).then
    [typed, *_] = (await ann.suggestions("roll", "what", "s99")).values()
    assert "s99x" in await ann.slash("roll", what=typed)


async def test_every_form_of_the_fullest_sheet_is_saved_without_loss(ann, long, fullest):
    builder = await ann.slash("char edit")
    sections = [label for label, route in builder.buttons.items() if route.startswith("section")]
    for label in sections:
        form = await ann.press(builder, label)
        assert isinstance(form, Form)
        *_, (key, text) = form.values.items()
        builder = await ann.fill(form, **{key: f"{text}\n"})
    assert "Nothing has changed" in (await ann.press(builder, "Finish")).refusal

    form = await ann.press(builder, [label for label in sections if "Skills" in label][-1])
    *_, (key, text) = form.values.items()
    builder = await ann.fill(form, **{key: text.removesuffix("1") + "2"})
    change = (await ann.press(builder, "Finish")).then
    assert f"{names(long, 's')[-1]} +1 → +2" in change
    assert change.text.count("→") == 2


async def test_the_longest_requests_and_histories_fit(gm, ann, long, fullest):
    card = await ann.slash("theme reveal", theme=long(100, "r"), story=long(1000))
    assert long(1000) in card
    assert long(1000) in await gm.pages(await gm.slash("pending"))
    card = await gm.answer(card, "Counter", wording=long(100, "q"))
    assert long(1000) in await ann.press(card, "Accept")

    texts = {key: long(1000, "z") for key in ("description", "species", "background", "appearance")}
    change = await ann.edit("About", name=long(60, "M"), **texts)
    assert (await ann.pages(change.then)).count(long(1000, "z")) == 4
    assert "Imported" in await ann.pages(await ann.slash("char history"))
    assert long(1000) in await ann.slash("char retire", note=long(1000))


async def test_the_fullest_classical_sheet_plays(gm, ann, long):
    scheme = names(long, "a", 12)
    await gm.set("Classical", "Attribute list", "\n".join(f'"{name}"' for name in scheme))
    assert "a00x" in await gm.pages(await gm.slash("campaign show"))
    sheet = {
        "rules": "classical",
        "name": long(60, "N"),
        "settings": {"pool": 9999, "attributes": scheme},
        "attributes": dict.fromkeys(scheme, 6),
        "abilities": dict.fromkeys(names(long, "b"), 6),
        "motives": dict.fromkeys(names(long, "m"), 3),
    }
    assert scheme[-1] in await gm.pages(await bring(gm, sheet))
    assert "a00x" in await gm.press(await gm.slash("char edit"), "Set by taps")
    what = "+".join(f"b{n:02}" for n in range(50))
    assert "Spectacular success" in await gm.slash("roll", what=what, against="0")
    card = await gm.slash("contest start", what=what, against="-999", effect=10)
    assert "wins" in await gm.press(card, "Roll")


async def test_a_builder_full_of_mistakes_fits(ann, long):
    typed = dict.fromkeys(
        ("name", "themes", "attributes", "skills", "feats", "motives"), long(6000)
    )
    builder = await ann.slash("char create", rules="sma", **typed)
    assert "the limit is 60" in builder
    assert "".join((await ann.press(builder, "Skills")).values.values()) == long(6000)
    assert (await ann.press(builder, "Finish")).refusal


async def test_sixty_characters_are_all_reached(table, gm, ann, bob, long):
    everyone = [long(60, f"{n:02}x") for n in range(60)]
    for n, name in enumerate(everyone):
        await (ann if n % 2 else bob).slash(
            "char create", **(TULKOTH if n % 3 else VEX) | {"name": name}
        )
    preview = await gm.slash("levelup", milestone=long(100))
    cards = [await gm.slash("party"), await gm.slash("char list"), preview]
    for card in cards:
        shown = await gm.pages(card)
        assert [name for name in everyone if name not in shown] == []
    milestone = (await gm.press(preview, "Confirm")).then
    assert everyone[-1] in await ann.pages(milestone)
    assert len((await ann.press(milestone, "Spend points")).options) == 30
    fight = await gm.slash("init add", name=long(60, "g"), count=100)
    assert f"{long(60, 'g')} 100" in await gm.pages(fight)
    assert "rested" in await gm.slash("rest", party=True)
    assert "30 characters" in await ann.slash("privacy")


async def test_the_fullest_library_and_the_most_gms_fit(table, gm, ann, long, vex):
    for start in range(0, 100, 10):
        rows = "\n".join(f"{name}\t1\tHP +1" for name in names(long, "f")[start : start + 10])
        await gm.fill(await gm.slash("library add", kind="feats"), entries=rows)
    assert names(long, "f")[-1] in await gm.pages(await gm.slash("library list"))
    for n in range(20):
        await gm.slash("campaign gm", add=table.join(f"GM {n}"))
    assert "at most 20" in (await gm.slash("campaign gm", add=gm)).refusal
    card = await ann.slash("theme reveal", theme=long(100), story="#\n" * 499 + "#")
    assert len(card.pings) == 20
