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
**1. Make a character.** `/char create`. Leave a Theme blank, and find out later who they are. No idea? Press **Ideas**.
**2. Play.** `/char show` has a Roll picker, and a button for most else.
**3. Reveal.** When the moment comes, `/theme reveal`. The GM answers with a button. A reveal can take back a failed roll.
-# Nothing is lost: drafts are saved as you go, and `/char undo` walks back.""",
    "GMs": """\
**1. Say who you are.** `/campaign gm`. Until then, whoever has Manage Server is the GM. The rules are in `/campaign settings`.
**2. Call for a roll.** `/call` gives the party one card to roll on.
**3. Decide.** Requests ping you, and wait in `/pending`.
**4. Reward.** `/levelup` previews the party's gains before anything changes.
`/party` shows everyone. `/char create npc:True` makes an NPC, whose numbers stay secret. `/library add` takes your feats, abilities and equipment.
-# You can run any character command for any character, with its character option.""",
    "Discovery": """\
**A second chance:** after a failed roll, press **Reveal a Theme**. Once it is approved, **Roll it** rolls again.
**A secret:** `/theme reveal secret:True` goes to the GM alone. **Unveil** it from `/pending` when the time comes.
**A ruling:** `/theme apply` asks whether a Theme covers something.
**An offer:** a GM proposes a Theme with `/theme offer`.
**The story so far:** `/chronicle`""",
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
**Dice:** `/roll what:2d6+1`, `d20+2 adv`, `4d6dl1` or `3#d20 vs 15`
**A defence:** `against:Tulkoth's Guard`
`save_as` names a roll for next time, and `/rolls` lists them. `/contest start` plays out a Samsara full contest.""",
    "Fights": """\
`/init start` lines up the party. The GM adds foes with `/init add`, then presses **Next**.
**On your turn,** press **Attack** and pick what and whom. It pays, rolls and applies, and has **Undo**. Then press **Next**. `/attack` does the same at any time.
**By hand:** `/hp -7`, `/mp`, `/use` and `/rest`. `/condition add Poisoned -2` marks someone. `/item` handles loot.
**Details,** on your sheet, shows and sets what your feats, abilities and equipment do.""",
    "Mistakes": """\
`/char edit` opens the builder again. Spending points applies at once; taking something back goes to the GM.
`/char history` shows who changed what, and `/char undo` takes it back.
`/char restore` returns a retired character, or one deleted within 30 days.
`/privacy` shows, downloads or erases what is stored about you.""",
    "Copies": """\
**On paper:** `/char print` gives your sheet as a PDF. **Print**, on `/chronicle`, gives the campaign as a booklet.
**For another table:** `/char export`, and there `/char import`.
**For a GM:** `/char print party:True` prints every sheet. `/campaign export` and `/campaign import` move a whole campaign.""",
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
