"""Areaway's own PostgreSQL database, through asyncpg, which keeps its prepared statements."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, TypeAlias, TypeVar
from uuid import UUID

import asyncpg
from fastmcp.exceptions import ToolError

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

Connection: TypeAlias = "PoolConnectionProxy[asyncpg.Record]"
T = TypeVar("T")
# Given a connection in a transaction, and the caller's role.
Work: TypeAlias = Callable[[Connection, str], Awaitable[T]]

ATTEMPTS = 16
MEMBERSHIP = "SELECT role FROM members WHERE area_id = $1 AND user_id = $2 AND status = 'active'"


async def leave_as_is(_: object) -> None:
    """No setting outlives a transaction, so the pool's reset would be a wasted round trip."""


class Database:
    pool: asyncpg.Pool[asyncpg.Record]

    @asynccontextmanager
    async def connected(self, _: object) -> AsyncIterator[None]:
        async with asyncpg.create_pool(
            os.environ["BENCH_DATABASE_URL"],
            ssl=False,
            min_size=16,
            max_size=16,
            reset=leave_as_is,
            # Connections and their statements stay while other servers have their turn.
            max_inactive_connection_lifetime=0,
        ) as self.pool:
            yield

    async def role(self, area: UUID, user: str, on: Connection | None = None) -> str:
        """The user's role in the area. Refuses someone who is no member."""
        role: str | None = await (on or self.pool).fetchval(MEMBERSHIP, area, user)
        if role is None:
            raise ToolError("You are not a member of this area.")
        return role

    async def read(self, area: UUID, user: str, work: Work[T]) -> T:
        return await self._transaction("REPEATABLE READ READ ONLY", area, user, work)

    async def write(self, area: UUID, user: str, work: Work[T]) -> T:
        for _ in range(ATTEMPTS - 1):
            with suppress(asyncpg.SerializationError):
                return await self._transaction("SERIALIZABLE", area, user, work)
        return await self._transaction("SERIALIZABLE", area, user, work)

    async def _transaction(self, level: str, area: UUID, user: str, work: Work[T]) -> T:
        async with self.pool.acquire() as connection:
            try:
                await connection.execute(
                    f"BEGIN ISOLATION LEVEL {level}; SET LOCAL areaway.area = '{area}'"
                )
                result = await work(connection, await self.role(area, user, connection))
            except Exception:
                await connection.execute("ROLLBACK")
                raise
            await connection.execute("COMMIT")
            return result


database = Database()
