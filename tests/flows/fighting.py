"""Acting in a fight as people do: by the labels that they see."""

from tests.flows.table import TULKOTH


def picks(form, key, *labels):
    offered = {option["label"]: option["value"] for option in form.boxes[key]["options"]}
    return [offered[label] for label in labels]


def labels(form, key):
    return [option["label"] for option in form.boxes[key]["options"]]


async def strike(person, card, what, *whom):
    """Attack, on the turn order's card: two interactions."""
    form = await person.press(card, "Attack")
    return await person.fill(form, what=picks(form, "what", what), whom=picks(form, "whom", *whom))


async def edit_entry(person, card, name, aim=None, **typed):
    """Press the Edit that stands beside a name, and fill in its form."""
    [button] = (
        part["accessory"]
        for part in card.handle.components[0]["components"]
        if "accessory" in part and part["components"][0]["content"].startswith(f"**{name}**")
    )
    form = await person.send(card, {"custom_id": button["custom_id"], "component_type": 2})
    return await person.fill(form, **typed, **({"aim": picks(form, "aim", aim)} if aim else {}))


async def describe(person, name, character=None, **typed):
    details = await person.press(await person.sheet(character), "Details")
    return await edit_entry(person, details, name, **typed)


async def equip(person, equipment, character=None):
    return await person.edit("Equipment", character, equipment=equipment)


async def make(person, name, attributes=TULKOTH["attributes"], **more):
    return await person.slash("char create", rules="sma", name=name, attributes=attributes, **more)
