"""Made-up network interfaces, in the form that ifaddr gives."""

import ifaddr


def adapter(name, *addresses, device=None):
    """On Windows an interface has a device's name as well as its own."""
    parts = (each.split("/") for each in addresses)
    ips = [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, int(prefix), name) for ip, prefix in parts]
    return ifaddr.Adapter(name, device or name, ips)


def have(monkeypatch, *adapters):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
