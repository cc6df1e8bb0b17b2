"""The benchmark's work on FastMCP, set up for speed: uvloop, no sessions, JSON answers, no logs."""

import gc
import os
from uuid import UUID

import fastmcp
import uvicorn
from fastmcp import FastMCP
from fastmcp.server.auth import require_scopes
from fastmcp.server.auth.providers.jwt import JWTVerifier
from fastmcp.tools import ToolResult

from cards import list_card_query
from catalogue import register
from common import caller
from contacts import list_contact_create, list_contact_query
from database import database


# Every tool is async, because FastMCP hands a plain function to a thread.
async def bench_ping() -> ToolResult:
    return ToolResult(structured_content={"ok": True})


async def bench_area_ping(areaId: UUID) -> ToolResult:
    await database.role(areaId, caller().id)
    return ToolResult(structured_content={"ok": True})


def main() -> None:
    fastmcp.settings.telemetry_mode = "off"
    server = FastMCP(
        "bench-fastmcp",
        auth=JWTVerifier(
            jwks_uri=os.environ["BENCH_JWKS_URL"],
            issuer=os.environ["BENCH_ISSUER"],
            audience=os.environ["BENCH_AUDIENCE"],
            algorithm="RS256",
        ),
        lifespan=database.connected,
        # Or every listing would search every schema for references to inline.
        dereference_schemas=False,
    )
    read, write = require_scopes("mcp:read"), require_scopes("mcp:write")
    register(
        server,
        {
            bench_ping: read,
            bench_area_ping: read,
            list_contact_query: read,
            list_card_query: read,
            list_contact_create: write,
        },
    )
    # Spares the collector from walking all that start-up made, again and again.
    gc.freeze()
    uvicorn.run(
        server.http_app(path="/api/mcp", stateless_http=True, json_response=True),
        host="127.0.0.1",
        port=int(os.environ["BENCH_PORT"]),
        loop="uvloop",
        http="httptools",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        # The driver's connections stay while other servers have their turn.
        timeout_keep_alive=600,
    )


if __name__ == "__main__":
    main()
