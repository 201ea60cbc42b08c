"""`serve --lan` with made-up interfaces, and a stand-in for the server: nothing listens or connects."""

import os

import pytest
from django.core.management import CommandError

from campaign.hosting import network
from campaign.hosting.environment import CannotStart
from campaign.management.commands import serve
from tests.support.lan import printed_by


def test_the_wifi_comes_before_vpns_and_containers(interfaces):
    interfaces(lo="127.0.0.1", docker0="172.17.0.1", eth1="169.254.3.4", eth0=("fe80::1", 0, 0), wlan0="172.20.10.2")
    assert network.lan_addresses() == ["172.20.10.2", "172.17.0.1"]


def test_lan_listens_everywhere_and_shows_the_wifi_address_as_a_code(interfaces, granian):
    interfaces(eth0="10.0.0.5", wlan0="192.168.1.20")
    printed = printed_by("--lan", "--port", "8123", "--workers", "2")
    assert granian.call_args.args == ("0.0.0.0", 8123, 2)
    assert "can open http://192.168.1.20:8123/" in printed
    assert serve.qr_code("http://192.168.1.20:8123/") in printed
    assert "█" in printed
    assert os.environ["WYRDLEDGER_LAN_URLS"] == "http://192.168.1.20:8123 http://10.0.0.5:8123"


def test_without_lan_only_loopback_is_served(interfaces, granian):
    interfaces(wlan0="192.168.1.20")
    assert "192.168" not in printed_by()
    assert granian.call_args.args == ("127.0.0.1", 8000, 1)


def test_lan_with_no_network_says_so(interfaces, granian):
    interfaces(lo="127.0.0.1")
    with pytest.raises(CannotStart, match="on no network"):
        printed_by("--lan")


@pytest.mark.parametrize("option", ["--port=0", "--port=65536", "--port=x", "--workers=0", "--workers=33"])
def test_numbers_out_of_range_are_refused(granian, option):
    with pytest.raises(CommandError, match="a whole number from 1 to"):
        printed_by(option)


def test_a_container_listens_on_its_interface_under_a_public_name(granian, settings):
    with pytest.raises(CannotStart, match="set WYRDLEDGER_URL"):
        printed_by("--listen", "0.0.0.0")
    with pytest.raises(CommandError, match="give an IPv4 address"):
        printed_by("--listen", "everywhere")
    settings.PUBLIC_URL = "https://league.example.org"
    assert "running at https://league.example.org/" in printed_by("--listen", "0.0.0.0")
    assert granian.call_args.args == ("0.0.0.0", 8000, 1)


def test_dev_reloads_on_loopback_only(granian, settings):
    printed_by("--dev")
    assert (granian.call_args.args[0], granian.call_args.kwargs["reload"]) == ("127.0.0.1", True)
    for reach in (["--lan"], ["--listen", "0.0.0.0"]):
        with pytest.raises(CommandError, match="not allowed with argument"):
            printed_by("--dev", *reach)
    settings.PUBLIC_URL = "https://league.example.org"
    with pytest.raises((CannotStart, CommandError), match="for this computer only"):
        printed_by("--dev")
    assert granian.call_count == 1
