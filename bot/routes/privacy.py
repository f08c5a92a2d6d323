"""What is stored about the caller."""

from bot.routes.route import action, view


@view("privacy")
def privacy(everywhere: bool) -> None: ...


@view("erasure")
def erasure(everywhere: bool) -> None: ...


@action("download")
def download(everywhere: bool) -> None: ...


@action("erase")
def erase(everywhere: bool) -> None: ...
