"""The server's messages, as docs/protocol.md gives them."""

import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import numpy.typing as npt

from .errors import Refused, TarnError

PROTOCOL = 1
SNAPSHOT = 3
SNAPSHOT_HEADER = struct.Struct("<4B2HQ")
LARGEST_SIDE = 16384
LARGEST_SHIFT = 13


@dataclass(frozen=True)
class Hello:
    """What the server said of the world, and of this connection."""

    world: str
    title: str
    kind: str
    width: int
    height: int
    role: str
    tick: int


@dataclass(frozen=True)
class Reply:
    """The answer to a command. Its effect shows in every frame whose tick is greater."""

    tick: int
    move: tuple[int, int] | None = None
    """The bottles to pour from and to, after a hint."""


@dataclass(frozen=True, eq=False)
class Frame:
    """A pond after `tick` ticks: `heights[y, x]` is the cell at (x * scale, y * scale)."""

    tick: int
    scale: int
    heights: npt.NDArray[np.int16]


def read_hello(message: Mapping[str, Any]) -> Hello:
    if message.get("protocol") != PROTOCOL:
        raise TarnError(
            f"the server speaks protocol {message.get('protocol')}, not {PROTOCOL}"
        )
    return Hello(**{field.name: message[field.name] for field in fields(Hello)})


def read_reply(message: Mapping[str, Any]) -> Reply:
    if not message["ok"]:
        raise Refused(message["error"], message.get("retry_ms"))
    move = (message["from"], message["to"]) if "from" in message else None
    return Reply(message["tick"], move)


def _inflate(deflated: bytes, size: int) -> bytes:
    inflater = zlib.decompressobj()
    try:
        body = inflater.decompress(deflated, size + 1)
    except zlib.error as error:
        raise TarnError(f"the snapshot is damaged: {error}") from error
    if len(body) != size or not inflater.eof:
        raise TarnError("the snapshot's size does not match its header")
    return body


def decode_snapshot(message: bytes) -> Frame:
    """Decodes one binary message of the snapshot stream, which need not be trusted."""
    if len(message) < SNAPSHOT_HEADER.size or message[0] != SNAPSHOT:
        raise TarnError("the message is not a snapshot")
    _, version, scale, shift, width, height, tick = SNAPSHOT_HEADER.unpack_from(message)
    if version > PROTOCOL:
        raise TarnError(f"the snapshot is of version {version}, not {PROTOCOL}")
    if (
        not (0 < width <= LARGEST_SIDE and 0 < height <= LARGEST_SIDE)
        or shift > LARGEST_SHIFT
    ):
        raise TarnError("the snapshot's header is damaged")

    body = _inflate(message[SNAPSHOT_HEADER.size :], 2 * width * height)
    low, high = np.frombuffer(body, np.uint8).reshape(2, height, width)
    codes = high.astype(np.uint16) << 8 | low
    # The sums wrap in 16 bits, as the differences did.
    samples = ((codes >> 1) ^ -(codes & 1)).view(np.int16)
    np.cumsum(samples, axis=1, out=samples)
    for row in range(1, height):  # several times faster than cumsum down the columns
        samples[row] += samples[row - 1]
    samples <<= shift
    return Frame(tick, scale, samples)
