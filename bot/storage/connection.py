"""What a store runs its statements on. SQLAlchemy writes the SQL, and the driver gets it in as few trips as will do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import sqlalchemy
from sqlalchemy import ClauseElement, Dialect, Result, ScalarResult, UpdateBase
from sqlalchemy.engine.result import IteratorResult, SimpleResultMetaData
from sqlalchemy.sql.compiler import SQLCompiler

T = TypeVar("T")

Parameters = Mapping[str, Any]
# A statement that only reads, with its parameters.
Query = tuple[ClauseElement, Parameters]


@dataclass(frozen=True, slots=True)
class Step:
    """One statement, as the driver takes it."""

    sql: str
    values: Parameters = field(default_factory=dict)


class Rows(NamedTuple):
    columns: tuple[str, ...] = ()
    values: Sequence[tuple[Any, ...]] = ()

    @classmethod
    def at(cls, cursor: Any) -> "Rows":
        """What a driver's cursor holds."""
        if description := cursor.description:
            return cls(tuple(column[0] for column in description), cursor.fetchall())
        return cls()


class Link(Protocol):
    """One way to the database: a reader, or an open transaction."""

    dialect: Dialect

    async def run(self, steps: Sequence[Step]) -> list[Rows]:
        """All in one trip."""

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], T]) -> T: ...


@lru_cache(maxsize=256)
def _compiled(statement: ClauseElement, dialect: Dialect, names: tuple[str, ...]) -> SQLCompiler:
    return cast(SQLCompiler, statement.compile(dialect=dialect, column_keys=list(names)))


def step_of(statement: ClauseElement, parameters: Parameters, dialect: Dialect) -> Step:
    compiled = _compiled(statement, dialect, tuple(parameters))
    if not compiled.post_compile_params:
        return Step(compiled.string, compiled.construct_params(parameters))
    # A list is written out as so many parameters.
    expanded = compiled.construct_expanded_state(parameters)
    return Step(expanded.statement, expanded.parameters)


@lru_cache(maxsize=256)
def _header(columns: tuple[str, ...]) -> SimpleResultMetaData:
    return SimpleResultMetaData(columns)


def _result(rows: Rows) -> Result[*tuple[Any, ...]]:
    return IteratorResult(_header(rows.columns), iter(rows.values))


class Connection:
    """A change is held back until the next read or the commit, and travels with that. So it has no result."""

    def __init__(self, link: Link, known: Sequence[tuple[Step, Rows]] = ()) -> None:
        self._link, self.dialect = link, link.dialect
        self._held: list[Step] = []
        # What was read ahead, until a change may have outdated it.
        self._known = list(known)

    async def execute(
        self, statement: ClauseElement, parameters: Parameters | Sequence[Parameters] | None = None
    ) -> Result[*tuple[Any, ...]]:
        sets = parameters if isinstance(parameters, Sequence) else [parameters or {}]
        steps = [step_of(statement, each, self.dialect) for each in sets]
        if isinstance(statement, UpdateBase) and not statement.exported_columns:
            self._held += steps
            self._known.clear()
            return _result(Rows())
        for step, rows in self._known:
            if [step] == steps:
                return _result(rows)
        return await self._run(steps)

    async def scalar(self, statement: ClauseElement, parameters: Parameters | None = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def scalars(self, statement: ClauseElement, parameters: Parameters | None = None) -> ScalarResult[Any]:
        return (await self.execute(statement, parameters)).scalars()

    async def exec_driver_sql(self, sql: str) -> Result[*tuple[Any, ...]]:
        self._known.clear()
        return await self._run([Step(sql)])

    async def run_sync(self, work: Callable[..., T], *arguments: object) -> T:
        """Call something that needs SQLAlchemy's own connection, such as its inspector."""
        await self.exec_driver_sql("SELECT 1")
        return await self._link.run_sync(lambda connection: work(connection, *arguments))

    def take_held(self) -> list[Step]:
        held, self._held = self._held, []
        return held

    async def _run(self, steps: list[Step]) -> Result[*tuple[Any, ...]]:
        *_, rows = await self._link.run([*self.take_held(), *steps])
        return _result(rows)
