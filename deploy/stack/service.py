"""A server process that can be stopped, killed, paused and started again."""

import os
import signal
import socket
import subprocess
import time
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

HOST = "127.0.0.1"


class StackError(Exception):
    """Something could not be set up. The message says what, for whoever ran the command."""


def free_port(holder: object = None) -> int:
    """A port that the system gives to nobody else while `holder`, or else this process, lives.

    A socket stays bound to it and never listens, so a server may still take it, also after a
    restart, and until then connections are refused.
    """
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind((HOST, 0))
    weakref.finalize(holder or free_port, reservation.close)
    return int(reservation.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def wait_until[T](condition: Callable[[], T | None], what: str = "", timeout: float = 90) -> T:
    """The first true value of `condition`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout:g} s for {what or 'a condition'}")
        time.sleep(0.03)
    return value


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """A command's output. If it fails, the error holds all that it said."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise StackError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Service:
    """One process group. `command` and `environment` may be changed before a restart."""

    def __init__(
        self,
        command: Sequence[str | Path],
        log_file: Path,
        ready: Callable[[], object] = lambda: True,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.command = list(command)
        self.log_file = log_file
        self.ready = ready
        self.environment = dict(environment or {})
        self._process: subprocess.Popen[bytes] | None = None
        self._watchdog: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def pid(self) -> int:
        if self._process is None:
            raise StackError(f"{self.log_file.stem} is not running")
        return self._process.pid

    def processes(self) -> list[int]:
        """The ids of the living members of its group."""
        members = []
        for file in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                state, _, group = (file / "stat").read_text().rpartition(")")[2].split()[:3]
                if int(group) == self.pid and state != "Z":
                    members.append(int(file.name))
        return members

    def log(self) -> str:
        return self.log_file.read_text(errors="replace") if self.log_file.exists() else ""

    def start(self, wait: bool = True) -> None:
        """Start it, or let it go on if it was paused."""
        if self.running:
            self.resume()
        else:
            self.kill()
            self._spawn()
        if wait:
            wait_until(self._answers, f"{self.log_file.stem} to start; see {self.log_file}")

    def stop(self, patience: float = 20) -> None:
        if self._process is not None:
            self._signal(signal.SIGTERM)
            self.resume()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
        self.kill()

    def kill(self) -> None:
        """SIGKILL, for the process and all its children."""
        self._signal(signal.SIGKILL)
        if self._watchdog is not None:
            self._watchdog.kill()
            self._watchdog.communicate()
        if self._process is not None:
            self._process.wait()
            wait_until(lambda: not self.processes(), f"{self.log_file.stem} to end")
        self._process = self._watchdog = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def pause(self) -> None:
        """SIGSTOP: connections are still accepted, and never answered."""
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def _spawn(self) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("AFFINITAS_")}
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        with self.log_file.open("ab") as log:
            self._process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.log_file.parent,
                env=inherited | self.environment,
                start_new_session=True,
            )
        # Its input closes when this process dies, however it dies, so no server is orphaned.
        self._watchdog = subprocess.Popen(
            ["sh", "-c", f"read -r _; kill -s KILL -- -{self.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _answers(self) -> object:
        if not self.running:
            raise StackError(f"{self.log_file.stem} ended:\n{self.log()[-2000:]}")
        return self.ready()

    def _signal(self, number: signal.Signals) -> None:
        if self._process is not None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, number)
