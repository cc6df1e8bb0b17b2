// Two identity providers that others wrote, set up as a company would set them up.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";

import { mcp } from "@better-auth/mcp";
import { betterAuth } from "better-auth";
import { memoryAdapter } from "better-auth/adapters/memory";
import { getAuthTables } from "better-auth/db";
import { toNodeHandler } from "better-auth/node";
import { jwt } from "better-auth/plugins";
import Provider, { errors } from "oidc-provider";

import { EMAIL, press } from "./person.mjs";

const PASSWORD = "a password for the provider";

/** What an operator would copy from the server to the provider. */
export async function resourceOf(mcpUrl) {
  const address = new URL("/.well-known/oauth-protected-resource", mcpUrl);
  const { resource, scopes_supported } = await (await fetch(address)).json();
  return { resource, scopes: scopes_supported };
}

function oidc(issuer, settings) {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    claims: { openid: ["sub"], email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: EMAIL, email_verified: true, name: "Ada" }),
    }),
    ...settings,
  });
  return provider.callback();
}

/** oidc-provider as the issuer of access tokens, open to any client. */
export function oidcForTokens(issuer, { resource, scopes }) {
  const getResourceServerInfo = (_, named) => {
    if (named !== resource) throw new errors.InvalidTarget();
    return { scope: scopes.join(" "), accessTokenFormat: "jwt", jwt: { sign: { alg: "RS256" } } };
  };
  return oidc(issuer, {
    scopes: ["openid", "offline_access", ...scopes],
    features: {
      registration: { enabled: true },
      revocation: { enabled: true },
      resourceIndicators: { enabled: true, getResourceServerInfo },
    },
  });
}

/** oidc-provider with registration off and one static client. */
export function oidcForSignIn(issuer, client) {
  return oidc(issuer, { clients: [client], features: { registration: { enabled: false } } });
}

export async function atOidcProvider(page) {
  await page.locator("[name=login]").fill("ada");
  await page.locator("[name=password]").fill(PASSWORD);
  await press(page, "Sign-in");
  await press(page, "Continue");
}

/** Better Auth, whose issuer is `${origin}/api/auth`. It leaves its two pages to the company. */
export async function betterAuthForTokens(origin, { resource, scopes }) {
  const plugins = [
    jwt(),
    mcp({
      loginPage: "/login",
      consentPage: "/consent",
      resource,
      scopes: ["openid", "offline_access", ...scopes],
      allowDynamicClientRegistration: true,
      allowUnauthenticatedClientRegistration: true,
    }),
  ];
  const tables = Object.keys(getAuthTables({ plugins })).map((name) => [name, []]);
  const auth = betterAuth({
    baseURL: origin,
    secret: randomUUID(),
    database: memoryAdapter(Object.fromEntries(tables)),
    emailAndPassword: { enabled: true },
    telemetry: { enabled: false },
    plugins,
  });
  await auth.api.signUpEmail({ body: { name: "Ada", email: EMAIL, password: PASSWORD } });

  const pages = {
    "/login": {
      form: '<input name="email"><input name="password"><button>Log in</button>',
      endpoint: "sign-in/email",
    },
    "/consent": { form: "<button>Accept</button>", endpoint: "oauth2/consent", accept: true },
  };
  const library = toNodeHandler(auth);
  return async (incoming, outgoing) => {
    const url = new URL(incoming.url, origin);
    if (!pages[url.pathname]) return library(incoming, outgoing);
    const { form, endpoint, accept } = pages[url.pathname];
    if (incoming.method === "GET") {
      outgoing.setHeader("content-type", "text/html");
      return outgoing.end(`<form method="post">${form}</form>`);
    }
    const fields = Object.fromEntries(new URLSearchParams(await text(incoming)));
    const answer = await auth.handler(
      new Request(`${origin}/api/auth/${endpoint}`, {
        method: "POST",
        headers: {
          origin,
          cookie: incoming.headers.cookie ?? "",
          accept: "application/json",
          "content-type": "application/json",
        },
        body: JSON.stringify({ ...fields, accept, oauth_query: url.search.slice(1) }),
      }),
    );
    const body = await answer.json();
    if (!body.url) return outgoing.writeHead(500).end(JSON.stringify(body));
    outgoing.writeHead(303, { location: body.url, "set-cookie": answer.headers.getSetCookie() });
    outgoing.end();
  };
}

export async function atBetterAuth(page) {
  await page.locator("[name=email]").fill(EMAIL);
  await page.locator("[name=password]").fill(PASSWORD);
  await press(page, "Log in");
  await press(page, "Accept");
}
