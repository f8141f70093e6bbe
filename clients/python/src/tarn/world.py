"""A world, for asyncio programs."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Any

from .address import Address, find_world, parse
from .channel import Channel
from .errors import TarnError
from .messages import LARGEST_SHIFT, Frame, Hello, Reply, decode_snapshot


class AsyncWorld:
    """Get one from connect_async()."""

    def __init__(self, address: Address, commands: Channel) -> None:
        self._address = address
        self._commands = commands
        self._streams: set[Channel] = set()

    @classmethod
    async def open(cls, address: Address) -> "AsyncWorld":
        address = await asyncio.to_thread(find_world, address)
        return cls(address, await Channel.open(address, "stream=none"))

    @property
    def hello(self) -> Hello:
        return self._commands.hello

    async def send(self, op: str, **fields: Any) -> Reply:
        """Sends one command, or raises Refused. Write `from_` for the field "from"."""
        command = {name.removesuffix("_"): value for name, value in fields.items()}
        return await self._commands.ask({"op": op, **command})

    async def send_all(self, commands: Iterable[Mapping[str, Any]]) -> list[Reply]:
        """Sends commands in order, many in a tick. Raises the first failure once all are answered."""
        outcomes = await asyncio.gather(
            *map(self._commands.ask, commands), return_exceptions=True
        )
        replies = []
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
            replies.append(outcome)
        return replies

    async def frames(
        self, *, scale: int = 1, shift: int = 0, rate: int = 30
    ) -> AsyncGenerator[Frame, None]:
        """Yields every `scale`th height without its lowest `shift` bits, up to `rate` times a second.

        The defaults are lossless. A slow reader gets the newest frame.
        """
        if self.hello.kind != "pond":
            raise TarnError("only a pond has frames")
        if not (1 <= scale <= 64 and 0 <= shift <= LARGEST_SHIFT and 1 <= rate <= 60):
            raise ValueError(
                "scale runs from 1 to 64, shift from 0 to 13, and rate from 1 to 60"
            )
        query = f"stream=snapshots&scale={scale}&shift={shift}&rate={rate}"
        stream = await Channel.open(self._address, query)
        self._streams.add(stream)
        try:
            while True:
                yield await asyncio.to_thread(
                    decode_snapshot, await stream.newest_frame()
                )
        finally:
            self._streams.discard(stream)
            await stream.close()

    async def close(self) -> None:
        await asyncio.gather(
            *(channel.close() for channel in (self._commands, *self._streams))
        )


@asynccontextmanager
async def connect_async(
    url: str,
    *,
    world: str | None = None,
    token: str | None = None,
    ca_file: str | None = None,
) -> AsyncIterator[AsyncWorld]:
    """Like connect(), for `async with`."""
    opened = await AsyncWorld.open(parse(url, world, token, ca_file))
    try:
        yield opened
    finally:
        await opened.close()
