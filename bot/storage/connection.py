"""What a store runs its statements on. SQLAlchemy writes the SQL, and the driver gets it in as few trips as will do."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import sqlalchemy
from sqlalchemy import ClauseElement, Delete, Dialect, Result, ScalarResult, Table, UpdateBase
from sqlalchemy.engine.result import IteratorResult, SimpleResultMetaData
from sqlalchemy.sql import visitors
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


Trip = Callable[[Sequence[Step]], Awaitable[list[Rows]]]


class Link(Protocol):
    """One way to the database: a reader, or an open transaction."""

    dialect: Dialect
    # Whether a trip takes long enough to be worth saving.
    is_remote: bool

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


@lru_cache(maxsize=256)
def _tables_in(statement: ClauseElement) -> frozenset[Table]:
    return frozenset(part for part in visitors.iterate(statement) if isinstance(part, Table))


@dataclass(slots=True)
class _Expected:
    """A query that is read ahead. It has no rows until it has made a trip, nor once a change may have outdated them."""

    statement: ClauseElement
    step: Step
    rows: Rows | None = None


class Connection:
    """A change is held back until the next read or the commit, and travels with that. So it has no row count."""

    def __init__(self, link: Link) -> None:
        self._link, self.dialect, self.is_remote = link, link.dialect, link.is_remote
        self._held: list[Step] = []
        self._expected: list[_Expected] = []

    def expect(self, queries: Iterable[Query]) -> None:
        """Say what is likely to be read. From a distant database, it all comes with the next trip."""
        if self.is_remote:
            self._expected += [_Expected(query, step_of(query, values, self.dialect)) for query, values in queries]

    def at_hand(self, statement: ClauseElement) -> Result[*tuple[Any, ...]]:
        """The rows that have been read ahead for a statement, if any."""
        found = (each.rows for each in self._expected if each.statement is statement and each.rows is not None)
        return _result(next(found, Rows()))

    async def execute(
        self, statement: ClauseElement, parameters: Parameters | Sequence[Parameters] | None = None
    ) -> Result[*tuple[Any, ...]]:
        sets = parameters if isinstance(parameters, Sequence) else [parameters or {}]
        steps = [step_of(statement, each, self.dialect) for each in sets]
        if isinstance(statement, UpdateBase):
            return await self._change(statement, steps)
        (step,) = steps
        for expected in self._expected:
            if expected.step == step:
                if expected.rows is None:
                    await self.catch_up()
                return _result(cast(Rows, expected.rows))
        (rows,) = await self.catch_up(step)
        return _result(rows)

    async def _change(self, statement: UpdateBase, steps: list[Step]) -> Result[*tuple[Any, ...]]:
        for expected in self._expected:
            # A deletion may cascade to any table.
            if isinstance(statement, Delete) or statement.table in _tables_in(expected.statement):
                expected.rows = None
        self._held += steps
        if statement.exported_columns:
            # It has RETURNING, so it cannot wait.
            *_, rows = await self._link.run(self.take_held())
            return _result(rows)
        return _result(Rows())

    async def catch_up(self, *steps: Step, by: Trip | None = None) -> list[Rows]:
        """One trip, with the changes that are held and the queries that are expected. Returns the rows of `steps`."""
        held, due = self.take_held(), [expected for expected in self._expected if expected.rows is None]
        found = await (by or self._link.run)([*held, *(expected.step for expected in due), *steps])
        for expected, rows in zip(due, found[len(held) :], strict=False):
            expected.rows = rows
        return found[len(held) + len(due) :]

    async def scalar(self, statement: ClauseElement, parameters: Parameters | None = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def scalars(self, statement: ClauseElement, parameters: Parameters | None = None) -> ScalarResult[Any]:
        return (await self.execute(statement, parameters)).scalars()

    async def exec_driver_sql(self, sql: str) -> Result[*tuple[Any, ...]]:
        self._expected.clear()
        (rows,) = await self.catch_up(Step(sql))
        return _result(rows)

    async def run_sync(self, work: Callable[..., T], *arguments: object) -> T:
        """Call something that needs SQLAlchemy's own connection, such as its inspector."""
        await self.exec_driver_sql("SELECT 1")
        return await self._link.run_sync(lambda connection: work(connection, *arguments))

    def take_held(self) -> list[Step]:
        held, self._held = self._held, []
        return held
