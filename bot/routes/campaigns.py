"""A campaign and its settings."""

from bot.routes.route import action, view


@view("campaign")
def campaign() -> None: ...


@view("panel")
def panel() -> None: ...


@view("ruleset")
def ruleset(rules: str, advanced: bool = False) -> None: ...


@view("refit_preview")
def refit_preview(first: int = 0) -> None: ...


@action("bind_here")
def bind_here(campaign_id: int) -> None: ...


@action("delete_campaign")
def delete_campaign(campaign_id: int) -> None: ...


@action("refit", redraw=refit_preview)
def refit(seen: int) -> None: ...


@action("choose_setting", redraw=ruleset)
def choose_setting(rules: str, picker: int) -> None: ...


@action("setting_form", redraw=ruleset)
def setting_form(rules: str, key: str) -> None: ...


@action("set_setting")
def set_setting(rules: str, key: str) -> None: ...


@action("allow")
def allow() -> None: ...


@action("approval")
def approval(required: bool) -> None: ...


@action("clear_rolls")
def clear_rolls() -> None: ...
