"""The two rows that Areaway's audit keeps of a new record."""

import json
from datetime import datetime
from uuid import UUID

from uuid_utils.compat import uuid7

from common import Caller
from database import Connection

EVENT = """
    INSERT INTO audit_events (area_id, id, created_at, updated_at, tool, tool_fold, actor_id,
        actor_name, actor_name_fold, client, client_fold, outcome, request_id, changes)
    VALUES ($1, $2, $3, $3, $4, $4, $5, $6, $7, $8, $9, 'done', $10, $11)"""

RECORD = """
    INSERT INTO audit_records (area_id, id, created_at, updated_at, event_id, record_id, hidden)
    VALUES ($1, $2, $3, $3, $4, $5, false)"""


async def audit(
    connection: Connection,
    user: Caller,
    *,
    area: UUID,
    at: datetime,
    tool: str,
    table: str,
    record: str,
    after: dict[str, dict[str, str]],
) -> None:
    """`after` has each column that is not null, as its type and value."""
    event = uuid7()
    actor = user.id, user.name, user.name.lower(), user.client, user.client.lower()
    change = {"table": table, "id": record, "cause": "caller", "before": None, "after": after}
    await connection.execute(EVENT, area, event, at, tool, *actor, uuid7(), json.dumps([change]))
    await connection.execute(RECORD, area, uuid7(), at, event, record)
