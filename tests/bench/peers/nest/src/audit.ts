// The two rows that Areaway's audit keeps of a new record.

import type { PoolClient } from "pg";
import { v7 } from "uuid";

import type { Claims } from "./auth";

const EVENT = `
  INSERT INTO audit_events (area_id, id, created_at, updated_at, tool, tool_fold, actor_id,
    actor_name, actor_name_fold, client, client_fold, outcome, request_id, changes)
  VALUES ($1, $2, $3, $3, $4, $4, $5, $6, $7, $8, $9, 'done', $10, $11)`;

const RECORD = `
  INSERT INTO audit_records (area_id, id, created_at, updated_at, event_id, record_id, hidden)
  VALUES ($1, $2, $3, $3, $4, $5, false)`;

export interface Creation {
  area: string;
  at: string;
  tool: string;
  table: string;
  id: string;
  /** Each column that is not null, as its type and value. */
  after: Record<string, object>;
}

export async function audit(client: PoolClient, caller: Claims, creation: Creation): Promise<void> {
  const { area, at, tool, table, id, after } = creation;
  const event = v7();
  const actor = [caller.sub, caller.name, caller.name.toLowerCase()];
  const through = [caller.client_id, caller.client_id.toLowerCase()];
  const changes = JSON.stringify([{ table, id, cause: "caller", before: null, after }]);
  await client.query({
    name: "audit event",
    text: EVENT,
    values: [area, event, at, tool, ...actor, ...through, v7(), changes],
  });
  await client.query({ name: "audit record", text: RECORD, values: [area, v7(), at, event, id] });
}
