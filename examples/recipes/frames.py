"""Drops a stone, and prints the highest crest of the next ten frames: frames.py LINK"""

import sys
from itertools import islice

import tarn

with tarn.connect(sys.argv[1]) as pond:
    middle = {"x": pond.hello.width // 2, "y": pond.hello.height // 2}
    pond.send("drop", **middle, radius=12, strength=-4000)
    for frame in islice(pond.frames(scale=2), 10):
        print(frame.tick, frame.heights.max())
