"""Keeps a contact through the official Python client. Started by clients.test.mjs."""

import asyncio
import json
import os
import sys
from typing import Any

import httpx2
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client


async def keep_a_contact(client: Client) -> None:
    async def call(tool: str, **arguments: Any) -> Any:
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, f"{tool}: {result.content}"
        return result.structured_content

    listing = await client.list_tools()
    assert "list_contact_query" in [tool.name for tool in listing.tools]
    area = (await call("area_create", name="Acme"))["item"]["id"]

    async def names() -> list[str]:
        page = await call("list_contact_query", areaId=area)
        return [item["name"] for item in page["items"]]

    created = await call("list_contact_create", areaId=area, data={"name": "Zoë Brandt"})
    where = {"id": created["item"]["id"]}
    assert await names() == ["Zoë Brandt"]
    await call("list_contact_update", areaId=area, where=where, data={"name": "Zoë Keller"})
    assert await names() == ["Zoë Keller"]
    await call("list_contact_delete", areaId=area, where=where)
    assert await names() == []


async def main(mode: str) -> None:
    questions: list[str] = []

    async def accept(_context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        questions.append(params.message)
        return types.ElicitResult(action="accept", content={})

    headers = {"Authorization": f"Bearer {os.environ['MCP_TOKEN']}"}
    async with httpx2.AsyncClient(headers=headers) as http:
        transport = streamable_http_client(os.environ["MCP_URL"], http_client=http)
        async with Client(transport, mode=mode, elicitation_callback=accept) as client:
            await keep_a_contact(client)
            print(json.dumps({"revision": client.protocol_version, "asked": len(questions)}))


asyncio.run(main(sys.argv[1]))
