import struct
import zlib

import numpy as np
import pytest
import tarn


def encode(samples, shift=0, version=1):
    differences = np.diff(
        np.diff(samples.astype(np.int32), axis=0, prepend=0), axis=1, prepend=0
    )
    codes = ((differences << 1) ^ (differences >> 31)).astype(np.uint16)
    planes = np.stack([codes & 0xFF, codes >> 8]).astype(np.uint8)
    height, width = samples.shape
    header = struct.pack("<4B2HQ", 3, version, 2, shift, width, height, 1 << 40)
    return header + zlib.compress(planes.tobytes())


@pytest.mark.parametrize("shape", [(1, 1), (3, 3), (17, 40), (64, 5)])
def test_saturated_noise_comes_back(shape):
    samples = np.random.default_rng(1).choice([-8192, -1, 0, 77, 8191], shape)
    frame = tarn.decode_snapshot(encode(samples))
    assert (frame.tick, frame.scale, frame.heights.dtype) == (1 << 40, 2, np.int16)
    assert np.array_equal(frame.heights, samples)


def test_shifted_samples_are_heights_again():
    samples = np.array([[-512, 3], [0, 512]])
    assert np.array_equal(
        tarn.decode_snapshot(encode(samples, shift=4)).heights, samples * 16
    )


def test_every_cut_is_refused():
    message = encode(np.arange(12).reshape(3, 4))
    for size in range(len(message)):
        with pytest.raises(tarn.TarnError):
            tarn.decode_snapshot(message[:size])


def test_a_body_larger_than_its_header_says_is_refused():
    message = encode(np.zeros((3, 4)))[:16] + zlib.compress(bytes(1 << 20))
    with pytest.raises(tarn.TarnError, match="size"):
        tarn.decode_snapshot(message)


def test_a_newer_version_is_refused():
    with pytest.raises(tarn.TarnError, match="version 2"):
        tarn.decode_snapshot(encode(np.zeros((3, 4)), version=2))
