import asyncio
import subprocess

import numpy as np
import pytest
import tarn

DROP = {"x": 20, "y": 15, "radius": 6, "strength": -4000}


def simulated(server, tick):
    return np.frombuffer(server.simulate("pond", tick), "<i2").reshape(61, 97)


def first_moving(frames):
    return next(frame for frame in frames if frame.heights.any())


def test_lossless_frames_equal_the_simulation(server):
    with tarn.connect(server.links["watch"]) as pond:
        assert (pond.hello.width, pond.hello.height, pond.hello.role) == (
            97,
            61,
            "watch",
        )
        frame = first_moving(pond.frames())
    assert np.array_equal(frame.heights, simulated(server, frame.tick))


def test_coarse_frames_are_rounded_samples(server):
    with tarn.connect(server.links["watch"]) as pond:
        frame = first_moving(pond.frames(scale=4, shift=3))
    assert np.array_equal(
        frame.heights, (simulated(server, frame.tick)[::4, ::4] + 4) >> 3 << 3
    )


def test_a_drop_shows_in_the_frames_after_its_tick(server):
    with tarn.connect(server.links["play"], world="still é") as pond:
        frames = pond.frames(rate=60)
        assert not next(frames).heights.any()
        reply = pond.send("drop", **{**DROP, "x": np.int64(20)})
        assert first_moving(frames).tick > reply.tick


def test_a_refusal_names_the_field_and_the_connection_goes_on(server):
    with tarn.connect(server.links["play"]) as pond:
        with pytest.raises(tarn.Refused, match="radius"):
            pond.send("drop", **{**DROP, "radius": 0})
        with pytest.raises(ValueError, match="at most"):
            pond.send("drop", note="x" * 70000)
        ticks = [reply.tick for reply in pond.send_all([{"op": "drop", **DROP}] * 300)]
    assert len(ticks) == 300
    assert ticks == sorted(ticks)


def test_bottles_take_a_hint(server):
    with tarn.connect(server.links["play"], world="rack") as rack:
        source, target = rack.send("hint").move
        assert target == 2
        rack.send("pour", from_=source, to=target)
        with pytest.raises(tarn.TarnError, match="only a pond"):
            next(rack.frames())


def test_other_forms_of_url_take_the_token_from_the_environment(server, monkeypatch):
    monkeypatch.setenv(
        "TARN_TOKEN", server.links["admin"].partition("#token=")[2] + "\n"
    )
    for url in (
        server.url.replace("http", "ws") + "/ws/still%20%C3%A9",
        server.url + "/still%20%C3%A9/",
    ):
        with tarn.connect(url) as pond:
            assert (pond.hello.world, pond.hello.role) == ("still é", "admin")
    with pytest.raises(tarn.TarnError, match="name a world: the server has .*rack"):
        tarn.connect(server.url)


def test_failures_to_connect_name_their_cause(server):
    with pytest.raises(tarn.TarnError, match="needs a token"):
        tarn.connect(server.url, world="pond")
    with pytest.raises(tarn.TarnError, match="no world 'koi'"):
        tarn.connect(server.links["watch"], world="koi")
    with pytest.raises(tarn.TarnError, match="should look like"):
        tarn.connect("pond.json")


def test_a_stopped_server_is_an_error_and_not_a_hang(server):
    with tarn.connect(server.links["play"]) as pond:
        frames = pond.frames()
        next(frames)
        server.stop()
        with pytest.raises(tarn.Disconnected):
            list(frames)
        with pytest.raises(tarn.Disconnected):
            pond.send("drop", **DROP)


def test_tls_checks_the_certificate(start_server, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=tarn -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True
    )
    link = start_server("--tls-cert", certificate, "--tls-key", key).links["play"]
    with pytest.raises(tarn.TarnError, match="certificate"):
        tarn.connect(link)
    with tarn.connect(link, ca_file=str(certificate)) as pond:
        assert pond.send("drop", **DROP).tick >= pond.hello.tick


def test_asyncio_sends_while_it_reads_frames(server):
    async def play():
        async with tarn.connect_async(server.links["play"], world="still é") as pond:
            async for frame in pond.frames():
                if frame.heights.any():
                    return frame.heights.shape
                await pond.send("drop", **DROP)

    assert asyncio.run(play()) == (30, 40)


def test_the_recipe_runs(server):
    finished = server.run_example("frames.py", server.links["play"])
    assert len(finished.stdout.splitlines()) == 10
    assert finished.stderr == ""
