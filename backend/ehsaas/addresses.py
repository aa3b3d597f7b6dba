"""The backend's usual port, and whether an address stays on this machine."""

from ipaddress import ip_address

DEFAULT_PORT = 9090


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
