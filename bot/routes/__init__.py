"""Every button, picker and form that the bot posts, declared once.

A card makes a custom_id by calling a route, and a handler is bound to the same route, so mypy holds
both to one signature. Any card can link to any feature without importing it.

A route's name and arguments are on every button ever posted. Add to them, and never change them.
"""
