"""Finds cards by the start of their title, with their stage, counterparty and comments."""

from typing import Literal
from uuid import UUID

from asyncpg import Record
from fastmcp.tools import ToolResult
from pydantic import BaseModel, Field

from common import Prefix, Take, caller, decimal, without_nulls
from database import Connection, database

CARDS = """
    SELECT card.id, card.title, card.value, card.currency, card.due_date,
        card.stage_id, stage.name AS stage_name,
        card.counterparty_id, contact.name AS contact_name, contact.email AS contact_email,
        (SELECT count(*)::int FROM comments WHERE area_id = $1 AND card_id = card.id) AS comments
    FROM (
        SELECT id, title, title_fold, value, currency, due_date, stage_id, counterparty_id
        FROM cards WHERE area_id = $1 AND title_fold >= $2 AND title_fold < $3
            AND ($4 OR NOT confidential OR author_id = $5 OR assignee_id = $5 OR EXISTS (
                SELECT FROM card_participants
                WHERE area_id = $1 AND user_id = $5 AND card_id = cards.id))
        ORDER BY title_fold, id LIMIT $6
    ) card
    JOIN stages stage ON stage.area_id = $1 AND stage.id = card.stage_id
    LEFT JOIN contacts contact ON contact.area_id = $1 AND contact.id = card.counterparty_id
    ORDER BY card.title_fold, card.id"""

COMMENTS = """
    SELECT card.id AS card_id, comment.id, comment.text
    FROM unnest($2::uuid[]) card (id), LATERAL (
        SELECT id, text FROM comments WHERE area_id = $1 AND card_id = card.id ORDER BY id LIMIT $3
    ) comment
    ORDER BY comment.id"""


class Where(BaseModel):
    title: Prefix


class Order(BaseModel):
    title: Literal["asc"]


class StageFields(BaseModel):
    name: Literal[True]


class Stage(BaseModel):
    fields: StageFields


class CounterpartyFields(BaseModel):
    name: Literal[True]
    email: Literal[True]


class Counterparty(BaseModel):
    fields: CounterpartyFields


class CommentFields(BaseModel):
    text: Literal[True]


class Comments(BaseModel):
    fields: CommentFields
    take: int = Field(default=5, ge=0, le=50)
    count: Literal[True]


class Fields(BaseModel):
    title: Literal[True]
    value: Literal[True]
    currency: Literal[True]
    dueDate: Literal[True]
    stage: Stage
    counterparty: Counterparty
    comments: Comments


def present(card: Record, comments: list[dict[str, str]]) -> dict[str, object]:
    counterparty = card["counterparty_id"] and without_nulls(
        {
            "id": str(card["counterparty_id"]),
            "name": card["contact_name"],
            "email": card["contact_email"],
        }
    )
    return without_nulls(
        {
            "id": str(card["id"]),
            "title": card["title"],
            "value": None if card["value"] is None else decimal(card["value"]),
            "currency": card["currency"],
            "dueDate": card["due_date"] and card["due_date"].isoformat(),
            "stage": {"id": str(card["stage_id"]), "name": card["stage_name"]},
            "counterparty": counterparty,
            "comments": {"items": comments, "count": card["comments"]},
        }
    )


async def list_card_query(
    areaId: UUID, where: Where, orderBy: Order, fields: Fields, take: Take = 10
) -> ToolResult:
    user = caller().id

    async def work(connection: Connection, role: str) -> dict[str, object]:
        found = await connection.fetch(
            CARDS, areaId, *where.title.range(), role == "admin", user, take + 1
        )
        cards = found[:take]
        comments: dict[UUID, list[dict[str, str]]] = {c["id"]: [] for c in cards if c["comments"]}
        if comments:
            rows = await connection.fetch(COMMENTS, areaId, list(comments), fields.comments.take)
            for card_id, comment_id, text in rows:
                comments[card_id].append({"id": str(comment_id), "text": text})
        result: dict[str, object] = {
            "items": [present(card, comments.get(card["id"], [])) for card in cards],
            "hasMore": len(found) > take,
        }
        if any(card["comments"] > fields.comments.take for card in cards):
            result["truncated"] = ["comments"]
        return result

    return ToolResult(structured_content=await database.read(areaId, user, work))
