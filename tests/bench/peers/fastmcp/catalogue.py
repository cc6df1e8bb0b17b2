"""Areaway's tool definitions, so that `tools/list` has as much to say here as there."""

import json
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.server.auth import AuthCheck
from fastmcp.tools import Tool, ToolResult
from mcp.types import ToolAnnotations


class Listed(Tool):
    """A tool that is only there to be listed."""

    async def run(self, arguments: dict[str, Any]) -> ToolResult:
        raise ToolError(f"{self.name} is listed here, but not served.")


def described(definition: dict[str, Any]) -> dict[str, Any]:
    """What the catalogue says of a tool, apart from its name and arguments."""
    return {
        "title": definition.get("title"),
        "description": definition.get("description"),
        "annotations": ToolAnnotations.model_validate(definition.get("annotations", {})),
        "output_schema": definition.get("outputSchema"),
    }


def register(
    server: FastMCP[None], handlers: dict[Callable[..., Awaitable[ToolResult]], AuthCheck]
) -> None:
    """Adds the tools that have handlers, and then the rest of the catalogue."""
    definitions = json.loads(Path(os.environ["BENCH_CATALOGUE"]).read_bytes())
    unclaimed = {definition["name"]: definition for definition in definitions}
    for handler, auth in handlers.items():
        server.tool(handler, auth=auth, **described(unclaimed.pop(handler.__name__, {})))
    for name, rest in unclaimed.items():
        server.add_tool(Listed(name=name, parameters=rest["inputSchema"], **described(rest)))
