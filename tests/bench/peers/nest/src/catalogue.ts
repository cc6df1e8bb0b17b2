// Areaway's tool definitions, so that `tools/list` has as much to say here as there.

import { readFileSync } from "node:fs";

import { RpcException } from "@nestjs/microservices";
import type { McpStrategy, ToolAnnotations, ToolOptions } from "@rekog/mcp-nest";

import { setting } from "./settings";

interface Definition {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  inputSchema: Record<string, unknown>;
  outputSchema?: Record<string, unknown>;
}

const definitions = JSON.parse(readFileSync(setting("BENCH_CATALOGUE"), "utf8")) as Definition[];
const unclaimed = new Map(definitions.map((definition) => [definition.name, definition]));

/** What the catalogue says of a tool that has a handler here, apart from its arguments. */
export function described(name: string): ToolOptions {
  // mcp-nest sends `structuredContent` only for a tool that has an output schema.
  const { title, description, annotations, outputSchema } = unclaimed.get(name) ?? {};
  unclaimed.delete(name);
  return {
    name,
    title,
    description,
    annotations,
    outputSchema: outputSchema ?? { type: "object" },
  };
}

/** Lists every other tool, with plain JSON Schema, which unlike zod is not converted each time. */
export function registerTheRest(strategy: McpStrategy): void {
  for (const { inputSchema, ...definition } of unclaimed.values()) {
    strategy.registerTool({
      ...definition,
      parameters: inputSchema,
      handler: () => {
        throw new RpcException(`${definition.name} is listed here, but not served.`);
      },
    });
  }
}
