"""What the tools share: the caller, kinds of argument, and Areaway's spelling of values."""

from datetime import datetime
from typing import Annotated, Any, NamedTuple

from fastmcp.exceptions import ToolError
from fastmcp.server.dependencies import get_access_token
from pydantic import BaseModel, Field

Take = Annotated[int, Field(ge=0, le=100)]


class Caller(NamedTuple):
    id: str
    name: str
    client: str


def caller() -> Caller:
    token = get_access_token()
    if token is None:
        raise ToolError("There is no bearer token.")
    return Caller(token.claims["sub"], token.claims["name"], token.client_id)


class Prefix(BaseModel):
    startsWith: str = Field(max_length=1000)

    def range(self) -> tuple[str, str]:
        """The bounds of the folded texts that match."""
        folded = self.startsWith.lower()
        return folded, folded + "\U0010ffff"


def without_nulls(record: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value is not None}


def timestamp(moment: datetime) -> str:
    """A moment in UTC, with no zeros at the end of its fraction."""
    text = moment.isoformat().removesuffix("+00:00")
    return (text.rstrip("0") if moment.microsecond else text) + "Z"


def decimal(units: int) -> str:
    """Ten-thousandths as "1200", "1200.50" or "0.0001"."""
    whole, fraction = divmod(abs(units), 10_000)
    text = f"-{whole}" if units < 0 else str(whole)
    return f"{text}.{f'{fraction:04}'.rstrip('0'):0<2}" if fraction else text
