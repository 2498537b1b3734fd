"""WebSocket frames as bytes, against RFC 6455."""

import asyncio
import socket
from random import Random

import pytest
import uvloop

from speedcards.server.config import Limits, Rate
from speedcards.server.sockets.websocket import Socket, acceptance
from tests.server.harness import PATIENCE


class Peer:
    """Both the transport under a socket and the listener above it."""

    def __init__(self):
        self.heard, self.written = [], b""
        self.socket = Socket(Limits(messages=Rate(10_000, 1)))
        self.socket.connection_made(self)
        self.socket.listener = self

    def write(self, data):
        self.written += data

    def on_text(self, text):
        self.heard.append(text)

    def on_pong(self, nonce):
        self.heard.append(nonce)

    def on_close(self):
        self.heard.append(None)

    def set_write_buffer_limits(self, high): ...
    def is_closing(self): ...
    def write_eof(self): ...
    def abort(self): ...


def frame(head, payload=b"", mask=b"\x37\xfa\x21\x3d"):
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    masked = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
    return bytes([head]) + length + mask + masked


def test_the_handshake_gives_the_proof_in_the_standards_example():
    assert b": s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n" in acceptance("dGhlIHNhbXBsZSBub25jZQ==")


@pytest.mark.parametrize("seed", range(20))
async def test_frames_read_the_same_however_they_are_cut(seed):
    rng, peer = Random(seed), Peer()
    texts = ["", "x" * 125, "y" * 126, "z" * 1024, "\0\0ab"]
    stream = b"".join(frame(0x81, text.encode(), rng.randbytes(4)) for text in texts)
    # One character across two frames, with a ping and a pong between them.
    stream += frame(0x01, b"Zo\xc3") + frame(0x89, b"hi") + frame(0x8A, b"ho") + frame(0x00)
    stream += frame(0x80, b"\xab")
    while stream:
        size = rng.choice([1, 1, 2, 3, 7, 200, 2000])
        peer.socket.data_received(stream[:size])
        stream = stream[size:]
    assert peer.heard == [*texts, b"ho", "Zoë"]
    assert peer.written == b"\x8a\x02hi"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        pytest.param(frame(0x88, b"\x03\xe9"), 1000, id="a goodbye"),
        pytest.param(b"\x81\x02hi", 1002, id="no mask"),
        pytest.param(frame(0xC1, b"hi"), 1002, id="an extension's bit"),
        pytest.param(frame(0x83), 1002, id="an unknown kind"),
        pytest.param(frame(0x80, b"hi"), 1002, id="an end with no start"),
        pytest.param(frame(0x01, b"a") + frame(0x81, b"b"), 1002, id="a start within a message"),
        pytest.param(frame(0x09), 1002, id="a ping in parts"),
        pytest.param(frame(0x89, bytes(126)), 1002, id="a long ping"),
        pytest.param(frame(0x81, b"\xff"), 1007, id="not UTF-8"),
        pytest.param(frame(0x81, bytes(1025))[:4], 1009, id="too long, by its header"),
        pytest.param(b"\x81\xff", 1009, id="far too long"),
        pytest.param(frame(0x01, bytes(600)) + frame(0x00, bytes(600)), 1009, id="long in parts"),
    ],
)
async def test_it_closes_with_the_right_code_and_hears_no_more(data, code):
    peer = Peer()
    peer.socket.data_received(data)
    peer.socket.data_received(frame(0x81, b"late"))
    peer.socket.send(b"late")
    peer.socket.connection_lost(None)
    await asyncio.sleep(0)
    assert (peer.written, peer.heard) == (b"\x88\x02" + code.to_bytes(2), [None])


@pytest.mark.parametrize(("size", "header"), [(125, b"\x81\x7d"), (300, b"\x81\x7e\x01\x2c")])
def test_what_is_sent_carries_its_size(size, header):
    peer = Peer()
    peer.socket.send(b"x" * size)
    assert peer.written == header + b"x" * size


@pytest.mark.parametrize("new_loop", [asyncio.new_event_loop, uvloop.new_event_loop])
@pytest.mark.parametrize("sent_before", [0, 1])
def test_hanging_up_on_a_client_that_has_just_gone_raises_nothing(new_loop, sent_before):
    async def hang_up():
        with socket.create_server(("127.0.0.1", 0)) as seating:
            client = socket.create_connection(seating.getsockname())
            _, ours = await asyncio.get_running_loop().connect_accepted_socket(
                lambda: Socket(Limits()), seating.accept()[0]
            )
        ended = asyncio.Event()
        ours.on_end.append(ended.set)
        client.close()
        for _ in range(sent_before):
            ours.send(b"unread")
        ours.hang_up(1001)
        await asyncio.wait_for(ended.wait(), PATIENCE)

    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(hang_up())


async def test_a_client_that_stops_both_writing_and_reading_is_still_cut(monkeypatch):
    monkeypatch.setattr("speedcards.server.sockets.websocket.CLOSE_TIMEOUT", 0)
    peer, cut = Peer(), asyncio.Event()
    # A transport stays so for as long as it has bytes that the client will not take.
    peer.is_closing, peer.abort = lambda: True, cut.set
    peer.socket.hang_up(1000)
    await asyncio.wait_for(cut.wait(), PATIENCE)
