"""Every user of the computer can reach the port. The list of kept work is for the one who started the server."""

import os
import secrets
import sys
from pathlib import Path


class Keys:
    """New with each start. The page finds one after the # of its address, which browsers send to nobody."""

    def __init__(self) -> None:
        self.printed = secrets.token_urlsafe(16)
        # Linux shows a browser's command line to every user, so there this key alone isn't enough.
        self.for_browser = secrets.token_urlsafe(16) if sys.platform == "linux" else self.printed

    def admit(self, key: str, client_port: int, server_port: int) -> bool:
        if secrets.compare_digest(key.encode(), self.printed.encode()):
            return True
        return secrets.compare_digest(key.encode(), self.for_browser.encode()) and _is_own(client_port, server_port)


def _is_own(client_port: int, server_port: int) -> bool:
    """Whether the other end of this connection belongs to this user."""
    if sys.platform != "linux":
        return False
    loopback = f"{int.from_bytes(bytes([127, 0, 0, 1]), sys.byteorder):08X}"
    ends = [f"{loopback}:{port:04X}" for port in (client_port, server_port)]
    try:
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    except OSError:
        return False
    return any(fields[1:3] == ends and fields[7] == str(os.getuid()) for fields in sockets)
