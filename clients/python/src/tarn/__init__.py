"""Send commands to a Tarn server, and get its water as NumPy arrays.

with tarn.connect(link) as pond:
    pond.send("drop", x=100, y=80, radius=10, strength=-2048)
    for frame in pond.frames():
        print(frame.tick, frame.heights.max())
"""

from .blocking import World, connect
from .errors import Disconnected, Refused, TarnError
from .messages import Frame, Hello, Reply, decode_snapshot
from .world import AsyncWorld, connect_async

__all__ = [
    "AsyncWorld",
    "Disconnected",
    "Frame",
    "Hello",
    "Refused",
    "Reply",
    "TarnError",
    "World",
    "connect",
    "connect_async",
    "decode_snapshot",
]
