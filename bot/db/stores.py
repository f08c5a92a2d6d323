"""A store for each table."""

from bot.db import records, tables
from bot.db.history_store import HistoryStore
from bot.db.store import Store

campaigns = Store(tables.campaigns, records.Campaign)
bindings = Store(tables.bindings, records.Binding)
libraries = Store(tables.libraries, records.CampaignLibrary)
characters = Store(tables.characters, records.Character)
portraits = Store(tables.portraits, records.Portrait)
history = HistoryStore(tables.history, records.Entry)
drafts = Store(tables.drafts, records.Draft)
kept_rolls = Store(tables.kept_rolls, records.KeptRoll)
requests = Store(tables.requests, records.Request)
milestones = Store(tables.milestones, records.Milestone)
contests = Store(tables.contests, records.Contest)
contestants = Store(tables.contestants, records.ContestSide)
calls = Store(tables.calls, records.Call)
attempts = Store(tables.attempts, records.Attempt)
fights = Store(tables.fights, records.Fight)
attacks = Store(tables.attacks, records.Attack)
chronicle = Store(tables.chronicle, records.Moment)
meta = Store(tables.meta, records.Meta)
