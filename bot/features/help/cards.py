"""How to begin, and the rules in brief."""

from itertools import groupby

from bot.features.help.topics import all_topics, topics_about
from bot.routes import help as routes
from bot.ui.blocks import heading
from bot.ui.cards import BLUE, Card, menu
from bot.ui.markdown import escape, small
from rules.core.text import choose

HELP = {
    "Players": """\
**1. Make a character.** `/char create` walks you through it. Leave a Theme blank, and find out later who they are.
**2. Play.** `/char show` has a Roll picker, or type `/roll`.
**3. Reveal.** When the moment comes, `/theme reveal`. The GM answers with a button.
**4. Grow.** After a milestone, press **Spend points**.
-# Nothing is lost: drafts are saved as you go, and `/char undo` walks back.""",
    "GMs": """\
**1. Say who you are.** `/campaign gm`. Until then, whoever has Manage Server is the GM.
**2. Set the rules,** if you like, in `/campaign settings`.
**3. Decide.** Requests ping you, and wait in `/pending`.
**4. Reward.** `/levelup` previews the party's gains before anything changes.
`/party` shows everyone. `/char create npc:True` makes an NPC, whose numbers stay secret. `/library add` takes your feats and abilities.
-# You can run any character command for any character, with its character option.""",
    "Lists": """\
Split entries with new lines, semicolons or commas.
**Ratings:** `STR +3`, `str=3`, `Strength: 3` or `3 STR`
**Themes:** `Sly Rogue; ?; ?` where each `?` is revealed in play
**Theme points:** `Ex-Gladiator 3, ? 2`
**Bonuses:** `Tough 2: HP +4` or `Chain mail: Armour +2`
-# Double quotes keep a name whole: `"Plan 9" 2`""",
    "Rolls": """\
**Traits:** `/roll what:STR + DEX + Battle Axe`
**A Theme:** `/roll what:Sly Rogue against:9 fit:partly`
**Dice:** `/roll what:2d6+1` or `2d20kh1`
**A defence:** `against:Tulkoth's Guard`
`save_as` names a roll for next time. A GM asks the party for a roll with `/call`. `/contest start` plays out a Samsara full contest.""",
    "Fights": """\
`/init start` lines up the party, and `/init add` brings foes. **Next** pings whoever is up.
`/hp -7`, `/hp +2d4` and `/hp =10` change hit points, and `/mp` mana. Anyone may heal an ally.
`/use` pays for an ability, and `/rest` restores everything.""",
    "Mistakes": """\
`/char edit` opens the builder again. Spending points applies at once; taking something back goes to the GM.
`/char history` shows who changed what, and `/char undo` takes it back.
`/char restore` returns a retired character, or one deleted within 30 days.
`/char export` gives you a copy. `/privacy` shows, downloads or erases what is stored about you.""",
}
_SOURCES = {"Book": "📖", "Ruling": "⚖️", "House": "🏠"}


def help_card(typed: str) -> Card:
    topic = choose(typed, HELP, "help topic", f"Try {', '.join(HELP)}.")
    others = ((other, routes.help_topic(other)) for other in HELP if other != topic)
    return Card(
        f"## Untold: {topic if topic == 'GMs' else topic.lower()}",
        [HELP[topic].replace("\n**", "\n\n**")],
        rows=[menu("More help…", others)],
        colour=BLUE,
    )


def rules_card(typed: str) -> Card:
    topics = all_topics()
    found = topics_about(typed)
    title = found[0] if found else choose(typed, topics, "topic", "Pick one from the list.")
    ruleset, text = topics[title]
    lines = (line.partition(": ") for line in text.splitlines())
    return Card(
        f"## {title}\n{small(ruleset.game)}",
        [
            "\n".join(
                [
                    heading(f"{_SOURCES[source]} {source}"),
                    *(f"- {escape(rule)}" for _, _, rule in group),
                ]
            )
            for source, group in groupby(lines, lambda line: line[0])
        ],
        foot=small("Book is the game's own text", "Ruling is our reading of it", "House is ours"),
        rows=[menu("Another topic…", ((t, routes.rules_topic(t)) for t in topics if t != title))],
        colour=ruleset.colour,
    )
