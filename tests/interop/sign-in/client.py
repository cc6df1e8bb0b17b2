"""Signs in, calls, refreshes and calls with the official Python client. See sign-in.test.mjs."""

import asyncio
import json
import sys

import httpx2
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client


async def main(url: str) -> None:
    visits: list[str] = []
    tokens: set[str] = set()
    expired: set[str] = set()

    async def open_url(address: str) -> None:
        visits.append(address)
        print(address, flush=True)

    async def expire(request: httpx2.Request) -> None:
        if token := request.headers.get("Authorization"):
            tokens.add(token)
        if token in expired:
            request.headers["Authorization"] = "Bearer expired"

    auth = BrowserAuth("Example Assistant", open_url=open_url)
    async with (
        httpx2.AsyncClient(auth=auth, event_hooks={"request": [expire]}) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        before = await client.call_tool("auth_whoami", {})
        expired.update(tokens)
        after = await client.call_tool("auth_whoami", {})
    emails = [result.structured_content["email"] for result in (before, after)]
    print(json.dumps({"emails": emails, "tokens": len(tokens), "visits": len(visits)}))


asyncio.run(main(sys.argv[1]))
