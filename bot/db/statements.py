"""SQLAlchemy Core statements as a driver takes them, each compiled once.

Values pass to and from the driver as they are, so a column is an integer, text, bytes or a boolean.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast
from weakref import WeakKeyDictionary

from sqlalchemy import Boolean, ClauseElement, Dialect, Executable, Insert
from sqlalchemy.sql.compiler import SQLCompiler

Parameters = Sequence[object]


@dataclass(frozen=True, slots=True)
class Plan:
    sql: str
    # The parameters in the driver's order, and the values that the statement itself gives them.
    names: Sequence[str]
    constants: Mapping[str, object]
    # The columns of the result that come back as 0 or 1.
    booleans: Sequence[int]
    has_lists: bool

    def parameters(self, values: Mapping[str, object]) -> Parameters:
        known = {**self.constants, **values}
        return [known[name] for name in self.names]

    def typed(self, rows: Sequence[Sequence[Any]]) -> Sequence[Sequence[Any]]:
        return [self._with_booleans(row) for row in rows] if self.booleans else rows

    def _with_booleans(self, row: Sequence[Any]) -> Sequence[Any]:
        cells = list(row)
        for column in self.booleans:
            if cells[column] is not None:
                cells[column] = bool(cells[column])
        return tuple(cells)


class Compiler:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        # Weak, so that a statement built for one call is forgotten with it.
        self._plans: WeakKeyDictionary[Executable, dict[tuple[str, ...], Plan]]
        self._plans = WeakKeyDictionary()

    def plan(self, statement: Executable, values: Mapping[str, object]) -> Plan:
        # By the names too, since they say which columns an insert or an update sets.
        names = tuple(values)
        try:
            return self._plans[statement][names]
        except KeyError:
            plan = self._compile(statement, values)
        # The SQL for `in_` depends on the length of its list.
        if not plan.has_lists:
            self._plans.setdefault(statement, {})[names] = plan
        return plan

    def _compile(self, statement: Executable, values: Mapping[str, object]) -> Plan:
        # Inline, or PostgreSQL's inserts would return their ids unasked.
        clause = statement.inline() if isinstance(statement, Insert) else statement
        compiled = cast(
            SQLCompiler,
            cast(ClauseElement, clause).compile(dialect=self._dialect, column_keys=list(values)),
        )
        if compiled.prefetch:
            raise TypeError("A column's default= is never applied. Give the value.")
        expanded = compiled.construct_expanded_state(values, escape_names=False)
        columns = getattr(statement, "exported_columns", ())
        return Plan(
            sql=expanded.statement,
            names=expanded.positiontup or (),
            constants={
                name: value for name, value in expanded.parameters.items() if name not in values
            },
            booleans=[
                index
                for index, column in enumerate(columns)
                if isinstance(column.type, Boolean) and not self._dialect.supports_native_boolean
            ],
            has_lists=bool(compiled.post_compile_params or compiled.literal_execute_params),
        )
