"""The servers under test, each in a process on a core of its own. Linux only."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.server.wire import HOST

SPEED = Path(sys.executable).with_name("speed")
COLYSEUS = Path(__file__).parent / "colyseus"
START_SECONDS = 30
# For whatever a server still does once it listens, so that its idle memory is not taken too early.
SETTLE_SECONDS = 0.5

_cores = sorted(os.sched_getaffinity(0))
LOAD_CORE, SERVER_CORE = _cores[0], _cores[-1]


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def cpu_seconds(self) -> float:
        """User and system time, of all its threads."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")


@contextmanager
def speed(*options: str, command: Path = SPEED) -> Iterator[Server]:
    """`speed serve` with its usual settings, on an empty data folder."""
    with TemporaryDirectory(prefix="speed-bench-") as folder:
        arguments = "serve", "--data-dir", folder, *options, "--port"
        with _running(str(command), *arguments) as server:
            yield server


@contextmanager
def colyseus() -> Iterator[Server]:
    if not (COLYSEUS / "node_modules").exists():
        # It asks for Node 22, and runs on 20.
        install = ["npm", "ci", "--ignore-scripts", "--loglevel=error"]
        subprocess.run(install, cwd=COLYSEUS, stdout=sys.stderr, check=True)
    with _running("node", str(COLYSEUS / "server.js")) as server:
        yield server


@contextmanager
def _running(*command: str) -> Iterator[Server]:
    """Runs the command with a free port as its last argument."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    # SPEED_* variables could point the server at somebody's real data.
    plain = {name: value for name, value in os.environ.items() if not name.startswith("SPEED_")}
    pinned = ["taskset", "--cpu-list", str(SERVER_CORE), *command, str(port)]
    with subprocess.Popen(pinned, stdout=subprocess.DEVNULL, env=plain) as process:
        try:
            _await_port(process, port)
            yield Server(process.pid, port)
        finally:
            process.kill()


def _await_port(process: subprocess.Popen[bytes], port: int) -> None:
    give_up = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < give_up:
        with suppress(OSError), socket.create_connection((HOST, port)) as connection:
            # A server can listen before it is ready. Any answer will do.
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            connection.recv(1)
            time.sleep(SETTLE_SECONDS)
            return
        time.sleep(0.05)
    sys.exit(f"The server did not start: {process.args}")
