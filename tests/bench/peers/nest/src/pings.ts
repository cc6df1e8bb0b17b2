import { Payload } from "@nestjs/microservices";
import { McpController, Tool, ToolScopes } from "@rekog/mcp-nest";
import { z } from "zod";

import { Caller, type Claims } from "./auth";
import { described } from "./catalogue";
import { Database } from "./database";

const InArea = z.object({ areaId: z.guid() });

@McpController()
export class PingTools {
  constructor(private readonly database: Database) {}

  @Tool({ ...described("bench_ping"), parameters: z.object({}) })
  @ToolScopes(["mcp:read"])
  ping(): object {
    return { ok: true };
  }

  @Tool({ ...described("bench_area_ping"), parameters: InArea })
  @ToolScopes(["mcp:read"])
  async areaPing(
    @Payload() input: z.infer<typeof InArea>,
    @Caller() caller: Claims,
  ): Promise<object> {
    await this.database.role(input.areaId, caller.sub);
    return { ok: true };
  }
}
