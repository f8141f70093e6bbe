"""One websocket. It is always being read, so replies never wait behind unread frames."""

import asyncio
import itertools
import json
import socket
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
import websockets
from websockets.exceptions import WebSocketException
from websockets.version import version as websockets_version

from .address import TIMEOUT_SECONDS, Address
from .errors import Disconnected, TarnError
from .messages import Hello, Reply, read_hello, read_reply

LARGEST_COMMAND = 64 << 10
LARGEST_MESSAGE = 1 << 30
MOST_UNANSWERED = 256
HEADERS_KEYWORD = (
    "extra_headers"
    if int(websockets_version.split(".")[0]) < 14
    else "additional_headers"
)


def _plain(value: object) -> Any:
    """Lets commands hold NumPy's numbers and arrays."""
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    raise TypeError(f"a command cannot hold a {type(value).__name__}")


async def _dial(address: Address, query: str) -> Any:
    # Given a socket, websockets takes the token to no proxy, and to no other host by a redirect.
    place = (address.host, address.port)
    connected = await asyncio.to_thread(
        socket.create_connection, place, TIMEOUT_SECONDS
    )
    options: dict[str, Any] = {HEADERS_KEYWORD: address.headers, "sock": connected}
    if address.tls:
        options.update(ssl=address.tls, server_hostname=address.host)
    connect = cast(Any, websockets).connect  # its signature differs between versions
    return await connect(
        address.socket_url(query), max_size=LARGEST_MESSAGE, compression=None, **options
    )


class Channel:
    def __init__(self, websocket: Any, hello: Hello) -> None:
        self.hello = hello
        self._websocket = websocket
        self._ids = itertools.count(1)
        self._window = asyncio.Semaphore(MOST_UNANSWERED)
        self._unanswered: dict[int, asyncio.Future[Mapping[str, Any] | None]] = {}
        self._newest: bytes | None = None
        self._changed = asyncio.Event()
        self._ending: str | None = None
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, address: Address, query: str) -> "Channel":
        websocket = None
        try:
            websocket = await _dial(address, query)
            greeting = await asyncio.wait_for(websocket.recv(), TIMEOUT_SECONDS)
            return cls(websocket, read_hello(json.loads(greeting)))
        except (
            OSError,
            ValueError,
            KeyError,
            asyncio.TimeoutError,
            WebSocketException,
            TarnError,
        ) as error:
            if websocket:
                await websocket.close()
            raise TarnError(
                f"cannot join {address.world!r} at {address.authority}: {error}"
            ) from error

    async def close(self) -> None:
        await self._websocket.close()
        await self._reader

    async def _read(self) -> None:
        try:
            while True:
                self._take(await self._websocket.recv())
        except (
            WebSocketException,
            ValueError,
            KeyError,
            AttributeError,
            TarnError,
        ) as error:
            self._ending = f"the connection has ended: {error}"
        for answer in self._unanswered.values():
            if not answer.done():
                answer.set_result(None)
        self._changed.set()

    def _take(self, message: str | bytes) -> None:
        if isinstance(message, bytes):
            self._newest = message
            self._changed.set()
            return
        news = json.loads(message)
        answer = self._unanswered.get(news.get("id"))
        if news.get("type") == "hello":
            self.hello = read_hello(news)
        elif answer and not answer.done():
            answer.set_result(news)

    async def newest_frame(self) -> bytes:
        """Waits for a binary message that has not been given out yet."""
        while self._newest is None:
            if self._ending:
                raise Disconnected(self._ending)
            self._changed.clear()
            await self._changed.wait()
        message, self._newest = self._newest, None
        return message

    async def ask(self, command: Mapping[str, Any]) -> Reply:
        number = next(self._ids)
        text = json.dumps({**command, "id": number}, default=_plain, allow_nan=False)
        if len(text) > LARGEST_COMMAND:
            raise ValueError(f"a command may be at most {LARGEST_COMMAND} bytes long")
        async with self._window:
            answer = self._unanswered[number] = (
                asyncio.get_running_loop().create_future()
            )
            try:
                await self._websocket.send(text)
                reply = None if self._ending else await answer
            except WebSocketException as error:
                raise Disconnected(f"the connection has ended: {error}") from error
            finally:
                del self._unanswered[number]
        if reply is None:
            raise Disconnected(self._ending)
        return read_reply(reply)
