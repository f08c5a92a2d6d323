"""What a person sees of the bot's answer. All of it is held to Discord's limits on the way."""

import re

from simcord.components import walk_components

from tests.flows import simulator

BUTTON, SELECT, TEXT = 2, 3, 10


def units(text):
    return len(text.encode("utf-16-le")) // 2


def plain(markdown):
    """As Discord draws it: an escaped character stays, and the markup goes."""
    markup = r"\\([^\w\s]|_)|^(?:-# |#+ |> )|\*\*|~~|[*`]"
    return (
        re.sub(markup, lambda found: found[1] or "", markdown, flags=re.MULTILINE)
        .replace("\xa0", " ")
        .replace("\u200b", "")
    )


def strings(part):
    if isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from strings(each)
    elif isinstance(part, str):
        yield part


class Message:
    """A message as it was when it was seen, so its buttons can be pressed after they are gone."""

    def __init__(self, env, handle, *, is_new):
        stored = simulator.stored(env, handle)
        self.handle, self.private = handle, handle.ephemeral
        parts = list(walk_components(handle.components))
        texts = [part["content"] for part in parts if part["type"] == TEXT]
        self.markdown = "\n".join(texts) or handle.content
        self.text = plain(self.markdown)
        self.buttons = {p["label"]: p["custom_id"] for p in parts if p["type"] == BUTTON}
        self.pickers = [part for part in parts if part["type"] == SELECT]
        self.options = [option["label"] for picker in self.pickers for option in picker["options"]]
        self.files = handle.attachments
        # Discord tells nobody of an edit, or of a private message.
        notifies = is_new and not self.private
        self.pings = {*stored.ping_user_ids, *stored.ping_role_ids} if notifies else set()
        self.pings_everyone = stored.mention_everyone
        # A phone shows no text for a ping in a card.
        assert not (self.pings and texts)
        assert len(parts) <= 40
        assert sum(map(units, texts)) <= 4000
        assert sum(len(text.encode()) for text in strings(handle.components)) < 10_000
        assert units(handle.content) <= 2000
        assert all(units(label) <= 80 for label in self.buttons)
        assert all(units(label) <= 100 for label in self.options)
        assert "Something went wrong in the bot" not in self.text

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"\n{self.text}\n{list(self.buttons)} {self.options}"


class Answer(Message):
    """The first message of an answer, with those that follow it."""

    def __init__(self, env, result, *, clicked=None):
        self.replaced = clicked is not None and result.response.id == clicked.handle.id
        super().__init__(env, result.response, is_new=not (self.replaced or result.deferred))
        self.followups = [Message(env, each, is_new=True) for each in result.followups]
        # The plain line that pings whoever may be away.
        self.alert = next((each for each in self.followups if each.pings), None)
        self.pings = self.alert.pings if self.alert else set()

    @property
    def then(self):
        """The one card that follows or, if there is none, the alert."""
        [followup] = [each for each in self.followups if each is not self.alert] or self.followups
        followup.pings = self.pings
        return followup

    @property
    def public(self):
        """All that the rest of the table can read."""
        return "\n".join(each.text for each in (self, *self.followups) if not each.private)

    @property
    def refusal(self):
        """The private explanation, which the test expects there to be."""
        [note] = [m for m in (self, *self.followups) if m.private and m.text.startswith("⚠️")]
        return note.text


class Form:
    def __init__(self, result, clicked):
        self.result, self.clicked = result, clicked
        labels = result.modal["components"]
        self.boxes = {label["component"]["custom_id"]: label["component"] for label in labels}
        self.values = {key: box.get("value", "") for key, box in self.boxes.items()}
        for key, box in self.boxes.items():
            if "options" in box:
                self.values[key] = [each["value"] for each in box["options"] if each.get("default")]
        self.help = {label["component"]["custom_id"]: label.get("description") for label in labels}
        assert units(result.modal["title"]) <= 45
        assert 1 <= len(labels) <= 5
        assert all(units(label["label"]) <= 45 for label in labels)
        assert all(units(text or "") <= 100 for text in self.help.values())
        assert all(units(text) <= 4000 for text in self.values.values() if isinstance(text, str))
