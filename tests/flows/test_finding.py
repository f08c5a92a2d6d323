"""Which character a command means, and how users' text is shown."""

import pytest
from markdown_it import MarkdownIt

from tests.flows.table import TULKOTH, VEX


async def create(player, name):
    return await player.slash("char create", **VEX | {"name": name})


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O’Brien", "o'brien"),
        ("Dr. Who", "dr.who"),
        ("Zoë", "ZOE"),
        ("李雷", "李雷"),
        ("Vex", " ve "),
    ],
)
async def test_a_name_is_found_however_it_is_typed(ann, bob, name, typed):
    await create(ann, name)
    assert (await bob.sheet(typed)).text.startswith(name)


async def test_an_exact_name_beats_a_prefix_and_an_ambiguous_one_asks(ann):
    await create(ann, "Daniel")
    await create(ann, "Dan")
    assert (await ann.sheet("dan")).text.startswith("Dan\n")
    assert "Dan or Daniel" in (await ann.sheet("Da")).refusal
    assert "Did you mean Daniel?" in (await ann.sheet("Danniel")).refusal


async def test_a_suggestions_label_finds_the_same_character_as_its_value(ann):
    await create(ann, "🐉" * 60)
    [(label, value)] = (await ann.suggestions("char show", "character", "🐉")).items()
    assert (await ann.sheet(label)).text == (await ann.sheet(value)).text
    assert "🐉" * 60 in await ann.sheet(label)


async def test_a_bare_command_means_the_latest_or_the_chosen_character(ann):
    assert "/char create" in (await ann.sheet()).refusal
    await create(ann, "First")
    await create(ann, "Second")
    assert "Second" in await ann.sheet()
    await ann.slash("char use", character="first")
    assert "First" in await ann.sheet()
    assert "First · active" in await ann.slash("char list", player=ann)


async def test_a_button_acts_on_the_character_that_it_was_drawn_for(ann):
    first = await create(ann, "First")
    await create(ann, "Second")
    card = await ann.answer(first, "Reveal a Theme", theme="Lost heir", story="The ring fits.")
    assert "First" in card
    assert "The ring fits." in card


async def test_the_apps_menu_lists_a_members_characters(ann, bob, vex, tulkoth):
    listed = await bob.menu("Characters", ann)
    assert "Vex" in listed
    assert "Tulkoth" not in listed
    assert "Sly Rogue +3" in await bob.pick(listed, "Vex")


async def test_a_sheet_can_be_shown_privately(ann, vex):
    assert (await ann.slash("char show", private=True)).private


async def test_servers_never_see_each_others_characters(table, ann, vex):
    elsewhere = table.another_server()
    assert "no character called" in (await elsewhere.ann.sheet("Vex")).refusal
    await elsewhere.ann.slash("char create", **TULKOTH)
    assert "Tulkoth" in await elsewhere.ann.sheet()
    assert "Vex" in await ann.sheet()


def drawn(markdown):
    """The text that an independent markdown parser finds, and the kinds of markup around it."""
    blocks = MarkdownIt("commonmark").enable("strikethrough").parse(markdown)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    return "".join(t.content for t in tokens if t.type == "text"), {t.type for t in tokens}


@pytest.mark.parametrize(
    "text",
    [
        "_Ash_",
        "[a](https://b.example)",
        "@everyone",
        "# big",
        "a ` b ` c",
        "~~x~~ ||y|| **z**",
        "<https://b.example>",
        "1. first",
        "- item",
        "back\\slash\\",
    ],
)
async def test_users_text_shows_as_typed(gm, ann, text):
    sheet = await create(ann, text)
    story = text.replace("||", "|")
    card = await ann.slash("theme reveal", theme=text, story=story)
    for message, times in ((sheet, 1), (card, 2 + (story == text))):
        words, markup = drawn(message.markdown)
        assert words.count(text) == times
        assert not markup & {
            "link_open",
            "code_inline",
            "s_open",
            "ordered_list_open",
            "bullet_list_open",
        }
        assert "||" not in message.markdown
        assert not message.pings_everyone


async def test_a_mention_in_a_story_pings_nobody(table, gm, ann, bob, vex):
    role = table.guild.create_role("Players", mentionable=True)
    card = await ann.slash("theme reveal", theme=f"<@{bob.id}>", story=f"<@&{role.id}> @here")
    assert card.pings == {gm.id}
    assert f"<@{bob.id}>" in card.text
    assert f"<@{bob.id}>" not in card.markdown


async def test_a_refusal_hands_back_what_was_typed(ann, vex):
    story = "It was a dark night. " * 60
    refused = await ann.slash("theme reveal", theme="Lost heir", story=story)
    assert "the limit is 1,000" in refused.refusal
    assert story.encode() in await refused.files[0].read()
    assert "theme: ?" in (await ann.slash("theme reveal", theme="?")).refusal
