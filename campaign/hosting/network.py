"""Where the server can be reached. Nothing here contacts another machine."""

import errno
import os
import shutil
import socket
import subprocess
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from campaign.hosting.environment import CannotStart

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
# Containers, virtual machines and VPNs have private addresses too, which no phone on the wifi can reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "tun", "utun", "tap", "wg", "tailscale")
HOME_ROUTERS = IPv4Network("192.168.0.0/16")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be the wifi first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((virtual, not address.is_private, address not in HOME_ROUTERS, address))
    return [str(address) for *_, address in sorted(ranked)]


def is_hidden_in_wsl() -> bool:
    if not shutil.which("wslinfo"):
        return False
    return subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, text=True).stdout.strip() == "nat"


def require_free_port(address: str, port: int) -> None:
    """Granian shares a port with any other granian, so a second server would silently take half the requests."""
    with socket.socket() as trial:
        if os.name == "posix":
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # a server that has just stopped is no bar
        try:
            trial.bind((address, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                cause = f"Port {port} is in use, perhaps by Wyrdledger in another window."
            elif error.errno == errno.EADDRNOTAVAIL:
                raise CannotStart(f"{address} is not one of this computer's addresses.") from error
            else:
                cause = f"Cannot listen on port {port}: {error.strerror}."
            other = 8001 if port == 8000 else 8000
            raise CannotStart(f"{cause} To use another port, add --port {other}.") from error


def own_address(listening_on: str) -> str:
    """Where this computer reaches its own server."""
    return LOOPBACK if listening_on == EVERY_INTERFACE else listening_on


def is_listening(address: str, port: int) -> bool:
    with socket.socket() as trial:
        trial.settimeout(1)
        return trial.connect_ex((own_address(address), port)) == 0


def unused_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as holder:
        return int(holder.getsockname()[1])
