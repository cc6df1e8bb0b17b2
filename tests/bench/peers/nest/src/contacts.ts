import { Payload, RpcException } from "@nestjs/microservices";
import { McpController, Tool, ToolScopes } from "@rekog/mcp-nest";
import { v7 } from "uuid";
import { z } from "zod";

import { audit } from "./audit";
import { Caller, type Claims } from "./auth";
import { described } from "./catalogue";
import { Database, prefixRange } from "./database";

const Query = z.object({
  areaId: z.guid(),
  where: z.object({ name: z.object({ startsWith: z.string().max(1000) }) }),
  orderBy: z.object({ name: z.literal("asc") }),
  take: z.int().min(0).max(100).default(10),
});

const Create = z.object({
  areaId: z.guid(),
  data: z.object({
    name: z.string().trim().min(1).max(300),
    email: z.email().toLowerCase(),
    phone: z.string().max(100),
  }),
});

const CONTACTS = `
  SELECT id, created_at, updated_at, name, email, kind, phone, company_id, notes, internal_notes
  FROM contacts WHERE area_id = $1 AND name_fold >= $2 AND name_fold < $3
  ORDER BY name_fold, id LIMIT $4`;

const INSERT = `
  INSERT INTO contacts (area_id, id, created_at, updated_at, name, name_fold, email, email_fold,
    kind, phone, phone_fold)
  VALUES ($1, $2, $3, $3, $4, $5, $6, $6, $7, $8, $9)
  ON CONFLICT (area_id, email_fold) DO NOTHING`;

@McpController()
export class ContactTools {
  constructor(private readonly database: Database) {}

  @Tool({ ...described("list_contact_query"), parameters: Query })
  @ToolScopes(["mcp:read"])
  query(@Payload() input: z.infer<typeof Query>, @Caller() caller: Claims): Promise<object> {
    const { areaId, where, take } = input;
    return this.database.read(areaId, caller.sub, async (client, role) => {
      const { rows } = await client.query<Record<string, string | null>>({
        name: "contacts",
        text: CONTACTS,
        values: [areaId, ...prefixRange(where.name.startsWith), take + 1],
      });
      const items = rows.slice(0, take).map((row) => ({
        id: row.id,
        createdAt: row.created_at,
        updatedAt: row.updated_at,
        name: row.name,
        email: row.email ?? undefined,
        kind: row.kind,
        phone: row.phone ?? undefined,
        companyId: row.company_id ?? undefined,
        notes: row.notes ?? undefined,
        internalNotes: role === "admin" ? (row.internal_notes ?? undefined) : undefined,
      }));
      return { items, hasMore: rows.length > take };
    });
  }

  @Tool({ ...described("list_contact_create"), parameters: Create })
  @ToolScopes(["mcp:write"])
  create(@Payload() input: z.infer<typeof Create>, @Caller() caller: Claims): Promise<object> {
    const { areaId: area, data } = input;
    const { name, email, phone } = data;
    return this.database.write(area, caller.sub, async (client, role) => {
      if (role === "viewer") throw new RpcException("Only a member or an admin may add a contact.");
      const [id, at, kind] = [v7(), new Date().toISOString(), "person"];
      const { rowCount } = await client.query({
        name: "new contact",
        text: INSERT,
        values: [area, id, at, name, name.toLowerCase(), email, kind, phone, phone.toLowerCase()],
      });
      if (rowCount === 0) throw new RpcException("Another contact has this email.");
      const after = {
        id: { uuid: id },
        created_at: { timestamp: at },
        updated_at: { timestamp: at },
        name: { text: name },
        email: { text: email },
        kind: { text: kind },
        phone: { text: phone },
      };
      await audit(client, caller, {
        area,
        at,
        tool: "list_contact_create",
        table: "contacts",
        id,
        after,
      });
      return { item: { id, createdAt: at, updatedAt: at, name, email, kind, phone } };
    });
  }
}
