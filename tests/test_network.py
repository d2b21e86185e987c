from types import SimpleNamespace

import ifaddr
import pytest

from tournament.core import network


def test_the_wifi_comes_before_virtual_adapters_and_useless_addresses_are_left_out():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.56.1"),
        ("docker0", "172.17.0.1"),
        ("Bluetooth Device", "169.254.3.4"),
        ("Intel(R) Wi-Fi 6 AX201", "10.20.3.7"),
    ]
    assert network.best_first(interfaces) == ["10.20.3.7", "192.168.56.1", "172.17.0.1"]


def test_a_small_router_comes_before_the_campus_and_the_campus_before_the_internet():
    interfaces = [("eth1", "203.0.113.9"), ("eth0", "10.0.0.5"), ("wlan0", "192.168.1.20")]
    assert network.best_first(interfaces) == ["192.168.1.20", "10.0.0.5", "203.0.113.9"]


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.173.1"),
        ("Realtek PCIe GbE Family Controller", "192.168.137.1"),
        ("bridge100", "192.168.2.1"),
    ],
)
def test_a_hotspot_or_bridge_comes_after_the_wifi_and_before_virtual_adapters(name, address):
    interfaces = [("vboxnet0", "192.168.0.1"), (name, address), ("en0", "10.20.3.7")]
    assert network.best_first(interfaces) == ["10.20.3.7", address, "192.168.0.1"]


def test_an_adapter_that_is_not_connected_is_left_out(monkeypatch):
    adapters = [
        ifaddr.Adapter("{1}", "Realtek PCIe GbE", [ifaddr.IP("192.168.1.20", 24, "以太网")]),
        ifaddr.Adapter("{2}", "Intel(R) Wi-Fi 6", [ifaddr.IP("10.20.3.7", 16, "WLAN")]),
        ifaddr.Adapter("eth0:1", "eth0:1", [ifaddr.IP("10.0.0.5", 8, "eth0:1")]),
    ]
    statuses = {"以太网": SimpleNamespace(isup=False), "WLAN": SimpleNamespace(isup=True)}
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("psutil.net_if_stats", lambda: statuses)
    assert network.interfaces() == [("Intel(R) Wi-Fi 6", "10.20.3.7"), ("eth0:1", "10.0.0.5")]


def test_this_computers_own_loopback_counts_as_connected():
    assert "127.0.0.1" in dict(network.interfaces()).values()


@pytest.mark.parametrize(
    ("public_url", "is_open", "host", "origin"),
    [
        ("", False, "127.0.0.1:8000", "http://127.0.0.1:8000"),
        ("", True, "127.0.0.1:8000", "http://192.168.1.20:8000"),
        ("", True, "venue.test:8000", "http://venue.test:8000"),
        ("https://touyou.example.org", True, "127.0.0.1:8000", "https://touyou.example.org"),
    ],
)
def test_a_link_for_others_uses_an_address_they_can_reach(rf, settings, monkeypatch, public_url, is_open, host, origin):
    settings.PUBLIC_URL = public_url
    monkeypatch.setenv(network.PORT_VARIABLE, "8000")
    monkeypatch.setattr(network.hall_switch, "is_on", lambda: is_open)
    monkeypatch.setattr(network, "hall_addresses", lambda: ["192.168.1.20"])
    assert network.link_for_others(rf.get("/", headers={"Host": host}), "/e/cup/") == f"{origin}/e/cup/"
