"""What a player sees on the way to a reveal or a ruling."""

from bot.core.audiences import audience_of, caller_alone
from bot.core.caller import Caller
from bot.core.seat import digest
from bot.db.records import Call, Character
from bot.features.characters.reveal_buttons import ideas_button
from bot.features.ideas import cards as idea_cards
from bot.features.themes import service
from bot.features.themes.openings import RevealOptions
from bot.routes import themes as routes
from bot.ui.cards import GOLD, MOST_OPTIONS, PRIMARY, Box, Button, Card, Form, Offer, Option
from bot.ui.markdown import escape, small
from rules.core.refusal import Refusal

MOST_SEALED = 5


def reveal_form(opening: RevealOptions, theme: str = "") -> Form:
    character = opening.character
    question = "Who have they been all along?"
    boxes = [
        Box("theme", "The Theme", theme, question, "Disgraced court wizard", required=True),
        Box("story", "The story", help="How does it come out?", long=True),
    ]
    if service.themed(character).buys_themes:
        advice = "An undetermined Theme's, or one to buy."
        boxes.append(Box("rating", "Rating", help=advice, example="2"))
    # A Theme that is about to be rolled is no secret.
    if not opening.stake:
        secret = Option("A secret, for the GM alone", "secret", "You unveil it when the time comes")
        boxes.append(Box("secret", "Keep it from the table?", options=[secret]))
    route = routes.reveal(character.id, opening.call_id)
    return Form(f"Reveal a Theme: {character.name}", route, boxes)


def ideas_card(character: Character, ideas: list[str], call_id: int) -> Card:
    shuffle = idea_cards.shuffle_button(routes.ideas(character.id, call_id))
    return Card(
        f"### Who has {escape(character.name)} been all along?",
        idea_cards.offers(ideas, lambda idea: routes.take_idea(character.id, call_id, idea)),
        foot=small("You can reword it before the GM sees it."),
        rows=[[shuffle, Button("Write my own", routes.take_idea(character.id, call_id, ""))]],
        colour=GOLD,
        audience=audience_of(character),
    )


def sealed_card(opening: RevealOptions, caller: Caller) -> Card:
    character, call_id = opening.character, opening.call_id
    sealed = opening.sealed[:MOST_SEALED]
    offers = [
        Offer(
            view.change.held_line(view),
            Button("Unveil", routes.unveil_for(view.request.id, call_id), PRIMARY, "✨"),
        )
        for view in sealed
    ]
    others = [
        Button("Reveal another", routes.take_idea(character.id, call_id, "")),
        ideas_button(routes.ideas(character.id, call_id)),
    ]
    return Card(
        f"### Is this the moment?\n{escape(character.name)} has a secret that the GM has approved.",
        offers,
        foot=small("Unveil shows it to the table, ready to roll."),
        rows=[others if opening.has_room else None],
        colour=GOLD,
        audience=caller_alone(caller),
    )


def ruling_form(call: Call, character: Character) -> Form:
    themes = list(service.themed(character).themes)[:MOST_OPTIONS]
    if not themes:
        raise Refusal(f"{character.name} has no Theme to apply yet. Reveal one first.")
    options = [Option(name, digest(name), selected=name == themes[0]) for name in themes]
    boxes = [
        Box("theme", "Which Theme?", options=options, required=True),
        Box("to", "What might it cover?", call.what, "The GM rules on it.", required=True),
    ]
    return Form(f"Apply a Theme: {character.name}", routes.ruling(call.id, character.id), boxes)
