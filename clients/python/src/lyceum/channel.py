"""Finds the server and the token as the command line does, and opens a channel."""

import ipaddress
import os
import sys
from pathlib import Path

import grpc

from lyceum.errors import BadInput


def _data_directory() -> Path:
    state = Path(os.environ.get("XDG_STATE_HOME", ""))
    default = (state if state.is_absolute() else Path.home() / ".local" / "state") / "lyceum"
    return Path(os.environ.get("LYCEUM_DATA_DIR") or default)


def _server_is_running(directory: Path) -> bool:
    """After a crash the address is still on file, and any program may have taken the port."""
    if sys.platform != "linux":
        return False
    import fcntl
    with open(directory / "lock", "rb") as lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def own_server() -> tuple[str, str] | None:
    """The address and the admin token of the server that this user runs here."""
    directory = _data_directory()
    try:
        if _server_is_running(directory):
            return ((directory / "address").read_text().strip(),
                    (directory / "admin.token").read_text().strip())
    except OSError:
        pass
    return None


def _is_loopback(address: str) -> bool:
    host = address.rpartition(":")[0].strip("[]")
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def open_channel(address: str, tls: bool, tls_ca: str | os.PathLike[str] | None,
                 insecure: bool) -> grpc.Channel:
    if "/" in address or not address.rpartition(":")[2].isdecimal():
        raise BadInput(f"a server's address is HOST:PORT, not {address!r}", "USAGE")
    options = [("grpc.max_receive_message_length", -1),
               ("grpc.keepalive_time_ms", 30_000),
               ("grpc.http2.max_pings_without_data", 0),
               ("grpc.max_reconnect_backoff_ms", 1000),
               ("grpc.enable_http_proxy", int(not _is_loopback(address)))]
    if tls or tls_ca:
        roots = Path(tls_ca).read_bytes() if tls_ca else None
        return grpc.secure_channel(address, grpc.ssl_channel_credentials(roots), options)
    if not insecure and not _is_loopback(address):
        raise BadInput("beyond loopback the token would travel unencrypted; give tls=True, or "
                       "insecure=True", "USAGE")
    return grpc.insecure_channel(address, options)
