import { Payload } from "@nestjs/microservices";
import { McpController, Tool, ToolScopes } from "@rekog/mcp-nest";
import { z } from "zod";

import { Caller, type Claims } from "./auth";
import { described } from "./catalogue";
import { Database, prefixRange } from "./database";

const yes = z.literal(true);

const Query = z.object({
  areaId: z.guid(),
  where: z.object({ title: z.object({ startsWith: z.string().max(1000) }) }),
  orderBy: z.object({ title: z.literal("asc") }),
  take: z.int().min(0).max(100).default(10),
  fields: z.object({
    title: yes,
    value: yes,
    currency: yes,
    dueDate: yes,
    stage: z.object({ fields: z.object({ name: yes }) }),
    counterparty: z.object({ fields: z.object({ name: yes, email: yes }) }),
    comments: z.object({
      fields: z.object({ text: yes }),
      take: z.int().min(0).max(50).default(5),
      count: yes,
    }),
  }),
});

const CARDS = `
  SELECT card.id, card.title, card.value, card.currency, card.due_date,
    card.stage_id, stage.name AS stage_name,
    card.counterparty_id, contact.name AS contact_name, contact.email AS contact_email,
    (SELECT count(*)::int FROM comments WHERE area_id = $1 AND card_id = card.id) AS comments
  FROM (
    SELECT id, title, title_fold, value, currency, due_date, stage_id, counterparty_id FROM cards
    WHERE area_id = $1 AND title_fold >= $2 AND title_fold < $3
      AND ($4 OR NOT confidential OR author_id = $5 OR assignee_id = $5 OR EXISTS (
        SELECT FROM card_participants WHERE area_id = $1 AND user_id = $5 AND card_id = cards.id))
    ORDER BY title_fold, id LIMIT $6
  ) card
  JOIN stages stage ON stage.area_id = $1 AND stage.id = card.stage_id
  LEFT JOIN contacts contact ON contact.area_id = $1 AND contact.id = card.counterparty_id
  ORDER BY card.title_fold, card.id`;

const COMMENTS = `
  SELECT card.id AS card_id, comment.id, comment.text
  FROM unnest($2::uuid[]) card (id), LATERAL (
    SELECT id, text FROM comments WHERE area_id = $1 AND card_id = card.id ORDER BY id LIMIT $3
  ) comment
  ORDER BY comment.id`;

interface CardRow {
  id: string;
  title: string;
  value: string | null;
  currency: string | null;
  due_date: string | null;
  stage_id: string;
  stage_name: string;
  counterparty_id: string | null;
  contact_name: string | null;
  contact_email: string | null;
  comments: number;
}

interface CommentRow {
  card_id: string;
  id: string;
  text: string;
}

/** Ten-thousandths as Areaway prints them: "1200", "1200.50" or "0.0001". */
function decimal(units: string): string {
  const sign = units.startsWith("-") ? "-" : "";
  const digits = units.slice(sign.length).padStart(5, "0");
  const fraction = digits.slice(-4).replace(/0+$/, "");
  return sign + digits.slice(0, -4) + (fraction && `.${fraction.padEnd(2, "0")}`);
}

function present(card: CardRow, comments: object[] = []): object {
  return {
    id: card.id,
    title: card.title,
    value: card.value === null ? undefined : decimal(card.value),
    currency: card.currency ?? undefined,
    dueDate: card.due_date ?? undefined,
    stage: { id: card.stage_id, name: card.stage_name },
    counterparty:
      card.counterparty_id === null
        ? undefined
        : {
            id: card.counterparty_id,
            name: card.contact_name,
            email: card.contact_email ?? undefined,
          },
    comments: { items: comments, count: card.comments },
  };
}

@McpController()
export class CardTools {
  constructor(private readonly database: Database) {}

  @Tool({ ...described("list_card_query"), parameters: Query })
  @ToolScopes(["mcp:read"])
  query(@Payload() input: z.infer<typeof Query>, @Caller() caller: Claims): Promise<object> {
    const { areaId, where, take, fields } = input;
    return this.database.read(areaId, caller.sub, async (client, role) => {
      const found = await client.query<CardRow>({
        name: "cards",
        text: CARDS,
        values: [
          areaId,
          ...prefixRange(where.title.startsWith),
          role === "admin",
          caller.sub,
          take + 1,
        ],
      });
      const cards = found.rows.slice(0, take);
      const comments = new Map<string, object[]>();
      for (const card of cards) if (card.comments > 0) comments.set(card.id, []);
      if (comments.size > 0) {
        const { rows } = await client.query<CommentRow>({
          name: "comments",
          text: COMMENTS,
          values: [areaId, [...comments.keys()], fields.comments.take],
        });
        for (const { card_id, id, text } of rows) comments.get(card_id)?.push({ id, text });
      }
      return {
        items: cards.map((card) => present(card, comments.get(card.id))),
        hasMore: found.rows.length > take,
        truncated: cards.some((card) => card.comments > fields.comments.take)
          ? ["comments"]
          : undefined,
      };
    });
  }
}
