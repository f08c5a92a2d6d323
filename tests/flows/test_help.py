"""/help and /rules, and the manual's hold on the command tree."""

import re
import textwrap
from pathlib import Path

import pytest
from discord import app_commands

from bot.features.help.cards import HELP
from bot.features.help.topics import OTHER_WORDS, all_topics
from tests.flows.seen import units

ROOT = Path(__file__).parents[2]


def commands(table):
    return [c for c in table.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


async def test_help_begins_by_role(gm, ann):
    assert "/char create" in await ann.slash("help")
    assert "/campaign gm" in await gm.slash("help")
    assert "Sly Rogue; ?; ?" in await ann.pick(await ann.slash("help"), "Lists")


async def test_rules_keep_book_ruling_and_house_apart(ann):
    shown = await ann.slash("rules", topic="bloodied")
    assert re.search(r"(?s)BOOK.*8 \+ END \+ SIZ.*RULING.*HOUSE.*rest restores", shown.text)
    assert "Contests" in await ann.suggestions("rules", "topic", "cont")
    assert "no topic called" in (await ann.slash("rules", topic="grappling")).refusal
    for topic in all_topics():
        assert (await ann.slash("rules", topic=topic)).text.startswith(f"{topic}\n")


async def test_the_manual_lists_every_command_with_its_options(table):
    def usage(command):
        options = (p.name if p.required else f"[{p.name}]" for p in command.parameters)
        return " ".join([f"/{command.qualified_name}", *options])

    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(/.*?)` \|", manual, re.MULTILINE)
    assert sorted(listed) == sorted(map(usage, commands(table)))


def test_the_manual_holds_every_rule_that_the_bot_cites():
    manual = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    lines = [
        line.partition(": ") for _, text in all_topics().values() for line in text.splitlines()
    ]
    assert [rule for source, _, rule in lines if f"| {source} | {rule} |" not in manual] == []


async def test_every_command_that_the_bot_mentions_exists(table):
    names = {command.qualified_name for command in commands(table)}
    sources = [
        path.read_text(encoding="utf-8")
        for path in ROOT.glob("[br][ou]*/**/*.py")
        if "hosting" not in path.parts
    ]
    for first, second in re.findall(
        r'[\s`"]/([a-z]+)(?: ([a-z]+))?', "\n".join([*sources, *HELP.values()])
    ):
        is_group = not second and any(name.startswith(f"{first} ") for name in names)
        assert first in names or f"{first} {second}" in names or is_group


async def test_the_command_tree_fits_discords_limits(table):
    for command in commands(table):
        texts = [command.description, *(option.description for option in command.parameters)]
        assert all(2 <= units(text) <= 100 for text in texts), command.qualified_name
    tree = table.env.bot.tree
    assert all(len(str(command.to_dict(tree))) < 8000 for command in tree.get_commands())
    assert table.env.bot.intents.value == 1, "the guilds intent alone"


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("level up", "Samsara milestones"),
        ("Leveling-up", "Samsara milestones"),
        ("armor", "Defences"),
        ("AC", "Defences"),
        ("defenses", "Defences"),
        ("health", "Hit points and mana"),
        ("spells", "Feats and abilities"),
        ("theme", "Themes"),
        ("checks", "Checks"),
        ("MAN", "Classical attributes"),
        ("RES", "Classical attributes"),
        ("ladd", "Ladders"),
    ],
)
async def test_rules_are_found_by_the_words_that_players_use(ann, typed, topic):
    assert (await ann.slash("rules", topic=typed)).text.startswith(f"{topic}\n")
    assert next(iter(await ann.suggestions("rules", "topic", typed))) == topic


def test_each_other_word_stands_for_one_that_the_rules_use():
    rules = " ".join(f"{title} {text}" for title, (_, text) in all_topics().items()).lower()
    assert [word for word in OTHER_WORDS if word not in rules] == []


async def test_each_help_topic_fits_one_screen(ann):
    for topic in HELP:
        shown = await ann.slash("help", topic=topic)
        # A phone shows about 30 lines of 40 characters.
        lines = [textwrap.wrap(line, 40) or [""] for line in shown.text.splitlines()]
        assert sum(map(len, lines)) <= 30, topic
