"""Finding a topic of the rules by the words that players use."""

import re
from functools import cache

from rules.core.ruleset import Ruleset
from rules.core.text import fold
from rules.registry import RULESETS

# A word of the rules, and what other games and other countries call it.
OTHER_WORDS = {
    "milestone": "level up, levelup, levelling up, leveling up, advancement, xp, experience",
    "armour": "armor, armor class, armour class, ac",
    "defence": "defense, saving throw",
    "hit points": "hp, hitpoints, health, healing, life",
    "mana": "mp, magic points",
    "attribute": "stat, ability score, characteristic",
    "abilities": "ability, spell, magic, power",
    "initiative": "turn order, combat",
    "equipment": "gear, inventory",
    "ladder": "class, archetype",
    "point costs": "point buy",
    "obstacle": "difficulty, dc",
    "unconscious": "knocked out, ko",
}


def all_topics() -> dict[str, tuple[Ruleset, str]]:
    rulesets = RULESETS.values()
    return {title: (each, text) for each in rulesets for title, text in each.topics.items()}


def _words(text: str) -> str:
    """Each word between spaces, with no punctuation and no plural s."""
    words = (fold(word).removesuffix("s") for word in re.findall(r"\w+", text))
    return f" {' '.join(words)} "


_known_words = cache(_words)


def topics_about(typed: str) -> list[str]:
    """The likeliest first: whole words before parts of words, and titles before texts."""
    topics = all_topics()
    if not fold(typed):
        return list(topics)
    if not (key := _words(typed)).strip():
        return [title for title in topics if fold(typed) in fold(title)]
    meant = [
        _known_words(word)
        for word, others in OTHER_WORDS.items()
        if key in map(_known_words, others.split(", "))
    ]
    titles = [(title, _known_words(title)) for title in topics]
    texts = [(title, _known_words(text)) for title, (_, text) in topics.items()]
    found = [title for title, words in titles if words == key]
    for wanted in ([key, *meant], [key.strip()]):
        found += [title for title, words in titles + texts if any(each in words for each in wanted)]
    return list(dict.fromkeys(found))
