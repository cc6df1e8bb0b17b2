// Verifies the bearer token of every request, with a guard and jsonwebtoken as mcp-nest's guide does.

import { createPublicKey, type JsonWebKey, type KeyObject } from "node:crypto";
import type { IncomingMessage } from "node:http";

import {
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  UnauthorizedException,
} from "@nestjs/common";
import type { McpContext } from "@rekog/mcp-nest";
import { type GetPublicKeyOrSecret, verify, type VerifyOptions } from "jsonwebtoken";

import { setting } from "./settings";

export interface Claims {
  sub: string;
  name: string;
  client_id: string;
}

/** The verified claims, as a parameter of a tool. */
export const Caller = createParamDecorator((_: unknown, context: ExecutionContext) =>
  context.switchToRpc().getContext<McpContext>().getUser(),
);

@Injectable()
export class BearerGuard implements CanActivate {
  private readonly keys = new Map<string | undefined, KeyObject>();
  private readonly expected: VerifyOptions = {
    algorithms: ["RS256"],
    issuer: setting("BENCH_ISSUER"),
    audience: setting("BENCH_AUDIENCE"),
  };

  async onModuleInit(): Promise<void> {
    const response = await fetch(setting("BENCH_JWKS_URL"));
    if (!response.ok) throw new Error(`BENCH_JWKS_URL answered ${response.status}`);
    const { keys } = (await response.json()) as { keys: (JsonWebKey & { kid?: string })[] };
    for (const key of keys) this.keys.set(key.kid, createPublicKey({ key, format: "jwk" }));
  }

  private readonly keyFor: GetPublicKeyOrSecret = ({ kid }, found) => {
    const key = this.keys.get(kid);
    found(key ? null : new Error("unknown key"), key);
  };

  canActivate(context: ExecutionContext): Promise<boolean> {
    // Under Fastify, mcp-nest looks for the user on Node's own request.
    const { raw } = context
      .switchToHttp()
      .getRequest<{ raw: IncomingMessage & { user: unknown } }>();
    const [scheme, token] = raw.headers.authorization?.split(" ") ?? [];
    if (scheme !== "Bearer") throw new UnauthorizedException("no bearer token");
    return new Promise((resolve, reject) => {
      verify(token, this.keyFor, this.expected, (error, claims) => {
        if (error) return reject(new UnauthorizedException(error.message));
        raw.user = claims;
        resolve(true);
      });
    });
  }
}
