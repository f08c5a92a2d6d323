"""What the builder's buttons and forms do."""

from bot.core.seat import Outdated
from bot.features.builder import cards, forms, picker_cards, service
from bot.features.builder.open_draft import DraftView
from bot.routes import builder as routes
from bot.routes.builder import Start
from bot.ui.cards import Card, Form, Reply, open_form, show, whisper
from bot.ui.replies import notice
from bot.ui.router import Click, draws, handles


@draws(routes.builder)
async def builder(click: Click, draft_id: int, in_full: bool = False) -> Card:
    return cards.step_card(await service.resume(click.caller, draft_id), in_full=in_full)


@handles(routes.pick_rules)
async def pick_rules(click: Click, draft_id: int, rules: str, start: Start = "form") -> Reply:
    step = await service.pick_rules(
        click.caller, draft_id, rules, may_finish=start == "form", suggests=start == "suggest"
    )
    if not isinstance(step, DraftView):
        return cards.closed(step, click.caller)
    if start == "ideas":
        return show(await ideas(click, draft_id))
    return cards.begun(step, click.caller)


@draws(routes.ideas)
async def ideas(click: Click, draft_id: int) -> Card:
    return cards.step_card(await service.ideas(click.caller, draft_id))


@handles(routes.take_idea)
async def take_idea(click: Click, draft_id: int, theme: str) -> Reply:
    return show(cards.step_card(await service.take_idea(click.caller, draft_id, theme)))


@handles(routes.edit)
async def edit(click: Click, character_id: int) -> Reply:
    return whisper(cards.card(await service.edit(click.caller, character_id)))


@handles(routes.section)
async def section(click: Click, draft_id: int, label: str) -> Reply:
    view = await service.show(click.caller, draft_id)
    if not (boxes := forms.sections(view).get(label)):
        raise Outdated("That section is gone.")
    title = f"{label}: {view.sheet.name}" if view.sheet.name else label
    return open_form(Form(title, routes.answer(draft_id), boxes))


@handles(routes.answer)
async def answer(click: Click, draft_id: int) -> Reply:
    typed = forms.answers(await service.show(click.caller, draft_id), click.fields)
    return show(cards.card(await service.answer(click.caller, draft_id, typed)))


@handles(routes.suggest)
async def suggest(click: Click, draft_id: int) -> Reply:
    return show(cards.card(await service.suggest(click.caller, draft_id)))


@handles(routes.finish)
async def finish(click: Click, draft_id: int) -> Reply:
    done = await service.finish(click.caller, draft_id)
    if isinstance(done, DraftView):
        note = notice("The campaign's rules have changed. Look this over, and finish again.")
        return show(cards.card(done))._replace(private_followup=Card(note))
    return cards.closed(done, click.caller)


@handles(routes.discard)
async def discard(click: Click, draft_id: int) -> Reply:
    return cards.closed(await service.discard(click.caller, draft_id), click.caller)


@handles(routes.reopen)
async def reopen(click: Click, draft_id: int) -> Reply:
    return show(cards.step_card(await service.reopen(click.caller, draft_id)))


@draws(routes.dials)
async def dials(click: Click, draft_id: int, at: int = 0) -> Card:
    return picker_cards.dials_card(await service.dials(click.caller, draft_id), at)


@handles(routes.set_dial)
async def set_dial(click: Click, draft_id: int, at: int, which: int, value: int) -> Reply:
    view = await service.set_dial(click.caller, draft_id, which, value)
    is_last = at + 1 == len(view.builder.dials())
    return show(cards.card(view) if is_last else picker_cards.dials_card(view, at + 1))


@draws(routes.shelf)
async def shelf(click: Click, draft_id: int, section: str, start: int = 0) -> Card:
    return picker_cards.shelf_card(await service.show(click.caller, draft_id), section, start)


@handles(routes.pick)
async def pick(click: Click, draft_id: int, key: str) -> Reply:
    return show(cards.card(await service.pick(click.caller, draft_id, key, click.numbers)))
