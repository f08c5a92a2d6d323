"""Random campaigns, names and typing."""

from hypothesis import strategies as st

from rules.core.settings import Step
from rules.core.text import fold, tidy
from rules.mechanics.themes import is_undetermined
from rules.registry import RULESETS, builder
from tests.rules.sheets import TIERS, build

# Pieces that mean something to a parser find far more than random letters do.
TOKENS = [
    *' \t\n\r,;:=+-−()[]"?？.•*|d013²٣\x00\u0301\u200b\ud800',
    *("STR", "HP", "MP", "Guard", "Spy", "Tough", "é", "李", "🐉", "kh", "47", "9999", "none"),
    *("Name", "Cost", "Level", "Skills", " 2", " +1", ", ", ": ", " - "),
]
typing = st.lists(st.sampled_from(TOKENS), max_size=12).map("".join) | st.text(max_size=20)
names = typing.map(lambda text: tidy(text, "")).filter(lambda n: n and not is_undetermined(n))


def named(values):
    return st.lists(st.tuples(names, values), max_size=4, unique_by=lambda e: fold(e[0])).map(dict)


campaigns = st.fixed_dictionaries(
    {},
    optional={
        "tier": st.sampled_from(TIERS),
        "rating_limit": st.integers(1, 20),
        "pool": st.integers(0, 400),
        "straight_numbers": st.booleans(),
        "refund_cap": st.integers(0, 10),
        "attributes": st.sampled_from(["Body", "Might, Guile, stealth", "Sixth-Sense, R2"]),
        "slots": st.integers(1, 30),
        "rating": st.integers(1, 30),
        "repeats": st.booleans(),
        "most_undetermined": st.integers(0, 2),
        "level": st.integers(1, 100),
        "two_at_three": st.booleans(),
        "positives_to_eight": st.booleans(),
        "rolled_attributes": st.booleans(),
        "checklist_gains": st.booleans(),
        "theme_slots": st.integers(0, 4),
    },
)
steps = st.builds(Step, st.integers(0, 5), st.integers(0, 20), st.integers(0, 3), st.booleans())


@st.composite
def suggested(draw):
    sheet = build(draw(st.sampled_from(list(RULESETS))), draw(campaigns), npc=draw(st.booleans()))
    sheet = sheet.replace(
        rolled=builder(sheet).creation_roll(draw(st.randoms(use_true_random=False)))
    )
    return builder(sheet).suggest().filled()
