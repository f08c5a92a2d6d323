"""The download has all that is stored about a person, and nobody's secrets."""

import json
from io import BytesIO
from zipfile import ZipFile

from tests.flows.table import TULKOTH, WIZARD


async def everything_else(person):
    download = await person.press(await person.slash("privacy"), "Download")
    return json.loads(ZipFile(BytesIO(await download.files[0].read())).read("everything-else.json"))


async def test_it_has_your_lines_on_other_peoples_characters(gm, ann, bob, vex, tulkoth):
    await gm.press(await ann.slash("theme reveal", theme=WIZARD), "Approve")
    await gm.slash("campaign gm", add=ann)
    await ann.slash("hp", change="-3", character="Tulkoth")

    anns = await everything_else(ann)
    [blow] = anns["lines_on_other_characters"]
    assert (blow["you"], blow["event"]["headline"]) == (["asked_by"], "HP 22 → 19")
    assert anns["names"] == ["Ann"]

    gms = await everything_else(gm)
    [reveal] = gms["lines_on_other_characters"]
    assert reveal["you"] == ["approved_by"]
    assert reveal["event"]["headline"] == f"Revealed {WIZARD}"
    assert [decision["status"] for decision in gms["decisions"]] == ["approved"]
    assert str(ann.id) not in str(gms)
    assert (await everything_else(bob))["lines_on_other_characters"] == []


async def test_it_keeps_an_npcs_numbers_from_one_who_is_no_longer_the_gm(gm, ann):
    await gm.slash("campaign gm", add=gm)
    await gm.slash("campaign gm", add=ann)
    await ann.slash("char create", **TULKOTH, npc=True)
    await ann.slash("hp", change="-3", character="Tulkoth")
    await gm.slash("campaign gm", remove=ann)
    lines = (await everything_else(ann))["lines_on_other_characters"]
    assert [line["event"] for line in lines] == [{"kind": "arrived"}, {"kind": "pool"}]
