"""Feats and equipment, with their flat bonuses: `Tough 2: HP +4`, `Mail (Armour +2)`."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from rules.core.feats import STATISTICS, Bonuses, Feat, Statistic, describe_bonuses
from rules.core.refusal import Refusal
from rules.core.text import DASHES, listing, quote, same_name
from rules.parsing import costs, lists
from rules.parsing.lists import NUMBER, SIGN, Piece

STATISTIC_WORDS: dict[str, Statistic] = {name.lower(): name for name in STATISTICS}
STATISTIC_WORDS |= {"armor": "Armour", "init": "Initiative", "hit points": "HP", "mana": "MP"}
_OTHER_GAMES_WORDS = ("ac", "attack", "damage", "defence", "health", "hit", "rolls", "speed")
# In percent.
_ALIKE = 80
_ONE_WORD = re.compile(r"[A-Z][a-z]{1,29}")
_NAME = f"(?:{'|'.join(sorted(STATISTIC_WORDS, key=len, reverse=True))})"
BONUS = re.compile(
    rf"({_NAME}) ?[:=]? ?({NUMBER})|({NUMBER}) ?(?:to )?({_NAME})", re.IGNORECASE | re.ASCII
)
# With its sign, a bonus is known for one wherever it stands. After a colon it needs none.
SIGNED_BONUS = rf"\b{_NAME}:? ?(?={SIGN}){NUMBER}|(?<!\w)(?={SIGN}){NUMBER} ?(?:to )?{_NAME}\b"
_BETWEEN = "(?:[ ,;:&/]|and )*"
_LAST_BONUSES = re.compile(
    rf"(?i)(?:(?<=:) ?(?>(?:{BONUS.pattern}){_BETWEEN})+|(?>(?:{SIGNED_BONUS}){_BETWEEN})+)"
    r"(?=[)\]]?\.?$)"
)
# The other statistics are also words, as in Leather Armour or a feat called Toughness.
_POOL = re.compile(r"(?i)[HM]P\b")
_LIKE_A_BONUS = (
    SIGNED_BONUS,
    r"(?:^[HM]P|\b[HM]P[:=]) ?\d+$",  # HP 4
    rf"\({_NAME} \d+\)",  # Mail (Armour 2)
    r"^\+\d.*\b[HM]P$",  # +4 max HP
)
_STRAY_BONUS = re.compile("|".join(_LIKE_A_BONUS), re.IGNORECASE)


def read_bonuses(text: str) -> Bonuses:
    if re.sub(r"[ ,;:.&/]|\band\b", "", BONUS.sub("", text)):
        raise Refusal(
            f"{quote(text.strip())} is not a bonus. Write one like HP +4, to "
            f"{listing((*STATISTICS, 'a skill'), 'or')}. A name with a colon needs double quotes."
        )
    found = lists.unique(
        (STATISTIC_WORDS[(bonus[1] or bonus[4]).lower()], lists.number(bonus[2] or bonus[3]))
        for bonus in BONUS.finditer(text)
    )
    return {STATISTIC_WORDS[name.lower()]: value for name, value in found.items() if value}


def are_bonuses(text: str) -> bool:
    return len(text) <= lists.LONGEST_PIECE and bool(_LAST_BONUSES.match(text))


def _is_its_cost_or_bonus(entry: Piece, piece: Piece) -> bool:
    """`Stout 2, HP +4` is one entry, but `Sword, Armour +2` might be two."""
    if not (piece.after and are_bonuses(piece.text)):
        # Here MP is a statistic, and no cost.
        return costs.is_its_cost(entry, piece) and not BONUS.match(piece.text)
    return piece.after not in ",;" or _ends_in_a_number(entry.text)


def _ends_in_a_number(text: str) -> bool:
    return bool(re.search(r"\d[)\]]?(?: ?\w+[)\]]?)?$", text))


def with_bonuses(text: str) -> Iterator[tuple[Piece, Bonuses]]:
    for piece in lists.split(text, continues=_is_its_cost_or_bonus):
        head, tail = _head_and_tail(piece)
        if _STRAY_BONUS.search(head) or not (head or piece.quoted):
            raise Refusal(
                f"What has the bonus in {piece}? Put a bonus last on its entry's line, as in "
                "Tough 2: HP +4. If it is a name, put it in double quotes."
            )
        yield replace(piece, text=head), read_bonuses(tail)


def _head_and_tail(piece: Piece) -> tuple[str, str]:
    """An entry's name and cost, and then what it does."""
    text = piece.text
    if bonuses := _LAST_BONUSES.search(text):
        return _before_bonuses(piece, bonuses), bonuses[0]
    head, colon, tail = text.rpartition(":")
    if not (colon and re.search(r"\d\s*:|:.*\d", text)) or costs.ends_in_cost(text):
        return text, ""
    if not tail:
        raise Refusal(f"{piece} has nothing after its colon. If it is a heading, take it away.")
    return (text, "") if re.fullmatch(NUMBER, tail.strip()) else (head.strip(), tail)


def _before_bonuses(piece: Piece, bonuses: re.Match[str]) -> str:
    head = piece.text[: bonuses.start()]
    runs_on = re.search(r"[^\W\d] $", head) and not _ends_in_a_number(head.strip())
    if runs_on and bonuses[0][0].isalpha() and not _POOL.match(bonuses[0]):
        raise Refusal(
            f"Where does the name end in {piece}? Put a colon after it, as in "
            "Leather armour: Armour +2."
        )
    head = head.rstrip(f" ,:=([-{DASHES}")
    # The bonuses may have shared their brackets with the cost: `Tough (2 points, HP +4)`.
    return head + ")" * (head.count("(") - head.count(")"))


def read_feats(text: str, known: Mapping[str, Feat]) -> dict[str, Feat]:
    def feat(piece: Piece, bonuses: Bonuses) -> tuple[str, Feat]:
        name, cost = costs.priced(piece, known)
        if name in known and cost in (None, known[name].cost) and not bonuses:
            return name, known[name]
        return name, Feat(cost=lists.numbered((name, cost), "cost")[1], bonuses=bonuses)

    return lists.unique(feat(piece, bonuses) for piece, bonuses in with_bonuses(text))


def read_abilities(text: str, known: Mapping[str, int]) -> dict[str, int]:
    typed = (costs.priced(piece, known) for piece in lists.split(text, continues=costs.is_its_cost))
    return lists.unique(
        lists.numbered((name, known.get(name) if cost is None else cost), "MP cost")
        for name, cost in typed
    )


def read_equipment(text: str, known: Mapping[str, Bonuses] | None = None) -> dict[str, Bonuses]:
    def entry(piece: Piece, bonuses: Bonuses) -> tuple[str, Bonuses]:
        name = lists.name_of(piece)
        if known and not bonuses and (shelved := same_name(name, known)):
            return shelved, known[shelved]
        return name, bonuses

    return lists.unique(entry(piece, bonuses) for piece, bonuses in with_bonuses(text))


def is_like_a_statistic(name: str) -> bool:
    """Such as Gaurd, Max HP or AC, none of which is likely to be a skill."""
    # Large, and seldom wanted.
    from rapidfuzz import fuzz

    return any(
        fuzz.ratio(word, known) >= _ALIKE or sorted(word) == sorted(known)
        for word in (name.lower(), *name.lower().split())
        for known in (*STATISTIC_WORDS, *_OTHER_GAMES_WORDS)
    )


def _suffix(bonuses: Bonuses) -> str:
    """After a comma, a skill could be the next entry."""
    text = ""
    for name, value in bonuses.items():
        is_plain = name in STATISTICS or (
            _ONE_WORD.fullmatch(name) and not is_like_a_statistic(name)
        )
        gap = ": " if not text else ", " if name in STATISTICS else " and "
        text += gap + describe_bonuses({name if is_plain else lists.in_quotes(name): value})
    return text


def write_feats(feats: Mapping[str, Feat], others: Collection[str] = ()) -> str:
    def entry(name: str, cost: int) -> str:
        if _POOL.match(name):
            return f"{lists.in_quotes(name)} {cost}"
        return lists.write_entry(name, cost, others)

    return "\n".join(entry(name, feat.cost) + _suffix(feat.bonuses) for name, feat in feats.items())


def write_equipment(equipment: Mapping[str, Bonuses]) -> str:
    return "\n".join(lists.spell(name) + _suffix(bonus) for name, bonus in equipment.items())
