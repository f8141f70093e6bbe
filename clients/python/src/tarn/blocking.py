"""A world, for plain scripts and notebooks. A thread keeps its connections alive between calls."""

import asyncio
import threading
from collections.abc import Coroutine, Generator, Iterable, Mapping
from typing import Any, TypeVar, final

from .address import Address, parse
from .errors import Disconnected
from .messages import Frame, Hello, Reply
from .world import AsyncWorld

Result = TypeVar("Result")


@final
class World:
    """Get one from connect(). Its methods are AsyncWorld's, but they block."""

    def __init__(self, address: Address) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        try:
            self._world = self._wait(AsyncWorld.open(address))
        except BaseException:
            self._stop_loop()
            raise

    def _wait(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _stop_loop(self) -> None:
        self._wait(self._loop.shutdown_asyncgens())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _open_world(self) -> AsyncWorld:
        if self._loop.is_closed():
            raise Disconnected("the world has been closed")
        return self._world

    @property
    def hello(self) -> Hello:
        return self._world.hello

    def send(self, op: str, **fields: Any) -> Reply:
        return self._wait(self._open_world().send(op, **fields))

    def send_all(self, commands: Iterable[Mapping[str, Any]]) -> list[Reply]:
        return self._wait(self._open_world().send_all(list(commands)))

    def frames(
        self, *, scale: int = 1, shift: int = 0, rate: int = 30
    ) -> Generator[Frame, None, None]:
        frames = self._open_world().frames(scale=scale, shift=shift, rate=rate)

        # Begun on the loop's own thread, the generator is closed by that loop when it is dropped.
        async def next_frame() -> Frame:
            return await anext(frames)

        while not self._loop.is_closed():
            yield self._wait(next_frame())

    def close(self) -> None:
        if not self._loop.is_closed():
            self._wait(self._world.close())
            self._stop_loop()

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    url: str,
    *,
    world: str | None = None,
    token: str | None = None,
    ca_file: str | None = None,
) -> World:
    """Joins a world.

    `url` is a link that the server printed, ws(s)://HOST:PORT/ws/WORLD, or http(s)://HOST:PORT with
    or without a path prefix and a world. The token is `token`, else the link's, else $TARN_TOKEN.
    `ca_file` holds the certificates to trust, in place of the system's.
    """
    return World(parse(url, world, token, ca_file))
