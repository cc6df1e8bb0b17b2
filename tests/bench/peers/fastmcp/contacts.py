"""Finds contacts by the start of their name, and adds one."""

from datetime import UTC, datetime
from typing import Annotated, Literal
from uuid import UUID

from fastmcp.exceptions import ToolError
from fastmcp.tools import ToolResult
from pydantic import BaseModel, Field, StringConstraints
from uuid_utils import uuid7

from audit import audit
from common import Prefix, Take, caller, timestamp, without_nulls
from database import Connection, database

CONTACTS = """
    SELECT id, created_at, updated_at, name, email, kind, phone, company_id, notes, internal_notes
    FROM contacts WHERE area_id = $1 AND name_fold >= $2 AND name_fold < $3
    ORDER BY name_fold, id LIMIT $4"""

INSERT = """
    INSERT INTO contacts (area_id, id, created_at, updated_at, name, name_fold, email, email_fold,
        kind, phone, phone_fold)
    VALUES ($1, $2, $3, $3, $4, $5, $6, $6, $7, $8, $9)
    ON CONFLICT (area_id, email_fold) DO NOTHING"""


class Where(BaseModel):
    name: Prefix


class Order(BaseModel):
    name: Literal["asc"]


class NewContact(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
    # A pattern, as in the other servers: EmailStr does far more, and takes far longer.
    email: Annotated[str, StringConstraints(to_lower=True, pattern=r"^[^@\s]+@[^@\s]+\.[^@\s]+$")]
    phone: str = Field(max_length=100)


async def list_contact_query(
    areaId: UUID, where: Where, orderBy: Order, take: Take = 10
) -> ToolResult:
    async def work(connection: Connection, role: str) -> dict[str, object]:
        rows = await connection.fetch(CONTACTS, areaId, *where.name.range(), take + 1)
        items = [
            without_nulls(
                {
                    "id": str(row["id"]),
                    "createdAt": timestamp(row["created_at"]),
                    "updatedAt": timestamp(row["updated_at"]),
                    "name": row["name"],
                    "email": row["email"],
                    "kind": row["kind"],
                    "phone": row["phone"],
                    "companyId": row["company_id"] and str(row["company_id"]),
                    "notes": row["notes"],
                    "internalNotes": row["internal_notes"] if role == "admin" else None,
                }
            )
            for row in rows[:take]
        ]
        return {"items": items, "hasMore": len(rows) > take}

    return ToolResult(structured_content=await database.read(areaId, caller().id, work))


async def list_contact_create(areaId: UUID, data: NewContact) -> ToolResult:
    user = caller()

    async def work(connection: Connection, role: str) -> dict[str, object]:
        if role == "viewer":
            raise ToolError("Only a member or an admin may add a contact.")
        record, at, kind = str(uuid7()), datetime.now(UTC), "person"
        cells = data.name, data.name.lower(), data.email, kind, data.phone, data.phone.lower()
        if await connection.execute(INSERT, areaId, record, at, *cells) == "INSERT 0 0":
            raise ToolError("Another contact has this email.")
        now = timestamp(at)
        texts = {"name": data.name, "email": data.email, "kind": kind, "phone": data.phone}
        await audit(
            connection,
            user,
            area=areaId,
            at=at,
            tool="list_contact_create",
            table="contacts",
            record=record,
            after={
                "id": {"uuid": record},
                "created_at": {"timestamp": now},
                "updated_at": {"timestamp": now},
                **{column: {"text": text} for column, text in texts.items()},
            },
        )
        return {"item": {"id": record, "createdAt": now, "updatedAt": now, **texts}}

    return ToolResult(structured_content=await database.write(areaId, user.id, work))
