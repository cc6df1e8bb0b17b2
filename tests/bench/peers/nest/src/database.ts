// Areaway's own PostgreSQL database, through pg with named prepared statements.

import { Injectable } from "@nestjs/common";
import { RpcException } from "@nestjs/microservices";
import { DatabaseError, escapeLiteral, Pool, type PoolClient, types } from "pg";

import { setting } from "./settings";

export type Role = "viewer" | "member" | "admin";
type Work<T> = (client: PoolClient, role: Role) => Promise<T>;

const SERIALIZATION_FAILURE = "40001";
const ATTEMPTS = 16;

const MEMBERSHIP =
  "SELECT role FROM members WHERE area_id = $1 AND user_id = $2 AND status = 'active'";

// Both go out as text, and a Date would lose the microseconds.
types.setTypeParser(types.builtins.DATE, (text) => text);
types.setTypeParser(
  types.builtins.TIMESTAMPTZ,
  (text) => `${text.slice(0, 10)}T${text.slice(11, -3)}Z`,
);

/** The bounds of the folded texts that start with a prefix. */
export function prefixRange(prefix: string): [string, string] {
  const folded = prefix.toLowerCase();
  return [folded, `${folded}\u{10ffff}`];
}

@Injectable()
export class Database {
  private readonly pool = new Pool({
    connectionString: setting("BENCH_DATABASE_URL"),
    options: "-c TimeZone=UTC",
    max: 16,
    // Connections and their statements stay while other servers have their turn.
    idleTimeoutMillis: 0,
  });

  /** The user's role in the area. Refuses someone who is no member. */
  async role(area: string, user: string, on: Pool | PoolClient = this.pool): Promise<Role> {
    const { rows } = await on.query<{ role: Role }>({
      name: "membership",
      text: MEMBERSHIP,
      values: [area, user],
    });
    if (rows.length === 0) throw new RpcException("You are not a member of this area.");
    return rows[0].role;
  }

  read<T>(area: string, user: string, work: Work<T>): Promise<T> {
    return this.transaction("REPEATABLE READ READ ONLY", area, user, work);
  }

  async write<T>(area: string, user: string, work: Work<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.transaction("SERIALIZABLE", area, user, work);
      } catch (error) {
        const conflict = error instanceof DatabaseError && error.code === SERIALIZATION_FAILURE;
        if (!conflict || attempt === ATTEMPTS) throw error;
      }
    }
  }

  private async transaction<T>(
    level: string,
    area: string,
    user: string,
    work: Work<T>,
  ): Promise<T> {
    const client = await this.pool.connect();
    try {
      await client.query(
        `BEGIN ISOLATION LEVEL ${level}; SET LOCAL areaway.area = ${escapeLiteral(area)}`,
      );
      const result = await work(client, await this.role(area, user, client));
      await client.query("COMMIT");
      return result;
    } catch (error) {
      await client.query("ROLLBACK");
      throw error;
    } finally {
      client.release();
    }
  }
}
