// The benchmark's work on NestJS, set up for speed: Fastify, no sessions, JSON answers, no logs.

import "reflect-metadata";

import { Controller, Module, UseGuards } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { FastifyAdapter } from "@nestjs/platform-fastify";
import { McpHttpControllerFor, McpStrategy, StreamableHttpTransport } from "@rekog/mcp-nest";

import { BearerGuard } from "./auth";
import { CardTools } from "./cards";
import { registerTheRest } from "./catalogue";
import { ContactTools } from "./contacts";
import { Database } from "./database";
import { PingTools } from "./pings";
import { setting } from "./settings";

const transport = new StreamableHttpTransport({
  statefulMode: false,
  enableJsonResponse: true,
  // The driver speaks 2025-11-25, so no request needs sorting by revision.
  protocol: "legacy-only",
});

const strategy = new McpStrategy({
  name: "bench-nest",
  version: "1.0.0",
  transports: [transport],
  logging: false,
  // Areaway does not check its results against their schemas either.
  disableResponseValidation: true,
});

@Controller("api/mcp")
@UseGuards(BearerGuard)
class Endpoint extends McpHttpControllerFor(transport) {}

@Module({ controllers: [Endpoint, PingTools, ContactTools, CardTools], providers: [Database] })
class App {}

async function main(): Promise<void> {
  registerTheRest(strategy);
  const app = await NestFactory.create(App, new FastifyAdapter(), { logger: ["error"] });
  strategy.setHttpAdapter(app.getHttpAdapter());
  app.connectMicroservice({ strategy });
  await app.startAllMicroservices();
  await app.listen(setting("BENCH_PORT"), "127.0.0.1");
}

void main();
