"""From a URL to one world of one server."""

import http.client
import json
import os
import ssl
from contextlib import closing
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qs, quote, unquote, urlsplit

from .errors import TarnError

TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    tls: ssl.SSLContext | None
    prefix: str
    world: str | None
    token: str = field(repr=False)

    @property
    def authority(self) -> str:
        return (
            f"[{self.host}]:{self.port}"
            if ":" in self.host
            else f"{self.host}:{self.port}"
        )

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def socket_url(self, query: str) -> str:
        scheme = "wss" if self.tls else "ws"
        world = quote(self.world or "", safe="")
        return f"{scheme}://{self.authority}{self.prefix}/ws/{world}?{query}"


def parse(
    url: str, world: str | None, token: str | None, ca_file: str | None
) -> Address:
    """No error quotes the URL, which may hold a token."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError as error:
        raise TarnError("the URL has no valid host and port") from error
    if parts.scheme not in ("http", "https", "ws", "wss") or not parts.hostname:
        raise TarnError(
            "the URL should look like http://HOST:PORT/?world=NAME#token=TOKEN"
        )
    secure = parts.scheme in ("https", "wss")

    prefix = parts.path.rstrip("/")
    named = parse_qs(parts.query).get("world", [""])[0]
    route, _, last = prefix.rpartition("/")
    if route.endswith("/ws"):
        prefix, named = route.removesuffix("/ws"), unquote(last)
    linked_token = parse_qs(parts.fragment.replace("+", "%2B")).get("token", [""])[0]
    token = (token or linked_token or os.environ.get("TARN_TOKEN", "")).strip()
    if not token.isprintable():
        raise TarnError("the token holds a control character")
    return Address(
        host=parts.hostname,
        port=port or (443 if secure else 80),
        tls=ssl.create_default_context(cafile=ca_file) if secure else None,
        prefix=prefix,
        world=world or named or None,
        token=token,
    )


def _get(address: Address, path: str) -> tuple[int, bytes]:
    """Unlike urllib, this gives the token to no proxy and follows no redirect."""
    host, port, tls = address.host, address.port, address.tls
    connection = (
        http.client.HTTPSConnection(host, port, timeout=TIMEOUT_SECONDS, context=tls)
        if tls
        else http.client.HTTPConnection(host, port, timeout=TIMEOUT_SECONDS)
    )
    try:
        with closing(connection):
            connection.request("GET", address.prefix + path, headers=address.headers)
            response = connection.getresponse()
            return response.status, response.read()
    except (OSError, http.client.HTTPException) as error:
        raise TarnError(f"cannot connect to {address.authority}: {error}") from error


def _world_names(address: Address) -> list[str] | None:
    """None if no Tarn server is at this prefix."""
    status, body = _get(address, "/api/worlds")
    if status == http.HTTPStatus.UNAUTHORIZED:
        fault = "refused the token" if address.token else "needs a token"
        advice = "use a link that the server printed, or set TARN_TOKEN"
        raise TarnError(f"{address.authority} {fault}; {advice}")
    if status not in (http.HTTPStatus.OK, http.HTTPStatus.NOT_FOUND):
        raise TarnError(f"{address.authority} answered with HTTP status {status}")
    try:
        return [entry["name"] for entry in json.loads(body)]
    except (ValueError, TypeError, KeyError):
        return None


def find_world(address: Address) -> Address:
    """Asks the server for its worlds, and settles on one of them."""
    names = _world_names(address)
    if names is None and address.prefix and not address.world:
        prefix, _, last = address.prefix.rpartition("/")
        return find_world(replace(address, prefix=prefix, world=unquote(last)))
    if names is None:
        raise TarnError(
            f"there is no Tarn server at {address.authority}{address.prefix}"
        )
    if not address.world and len(names) == 1:
        return replace(address, world=names[0])
    if address.world in names:
        return address
    fault = f"there is no world {address.world!r}" if address.world else "name a world"
    raise TarnError(f"{fault}: the server has {', '.join(names) or 'none'}")
