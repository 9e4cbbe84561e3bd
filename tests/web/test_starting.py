import os
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from technoir_tui.storage.seats import beacons
from technoir_tui.web import address, child
from tests import shell
from tests.shell import COMMAND, technoir
from tests.terminal.screen import QUIT, Terminal
from tests.web.served import Client, until


def test_serve_prints_the_links_and_ends_on_ctrl_c(fight):
    with shell.start("serve", fight.table.path, "--port", 0) as server:
        try:
            port = int(
                re.fullmatch(r"Serving at http://127.0.0.1:(\d+)\n", server.stdout.readline())[1]
            )
            client = Client(port, fight.table.path)
            link = client.link("Ines")
            assert server.stdout.readline().split() == ["Ines", client.base + link]
            with client.stream(link, "table") as stream:
                stream.next()
                server.send_signal(signal.SIGINT)
                assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
        finally:
            server.kill()


@pytest.mark.parametrize("ending", ["quit", "kill"])
def test_the_server_ends_with_the_gms_program(fight, own_home, ending):
    words = ["play", fight.table.path] if ending == "kill" else ["demo"]
    command = [*COMMAND, *map(str, words), "--serve", "--port", "0"]
    with Terminal(command, env={"TMPDIR": str(own_home)}) as gm:
        gm.see("? help")
        folder = next(own_home.glob("technoir-*/*"), fight.table.path)
        client = Client(int(until(lambda: beacons.read(folder).base).split(":")[-1]), folder)
        with client.stream(client.link("Bao"), "table") as stream:
            stream.next()
            gm.send("say Lights out.\r")
            assert "Lights out." in stream.regions()["story"]
            if ending == "quit":
                gm.send(QUIT)
                assert gm.status() == 0
            else:
                os.kill(gm.process.pid, signal.SIGKILL)
            assert stream.next() == {}
    until(lambda: not beacons.read(folder).base)


def test_killing_the_server_loses_nothing_and_frees_its_port(fight):
    listener = address.listen("127.0.0.1", 0, None)
    client = Client(listener.socket.getsockname()[1], fight.table.path)
    with child.serving(fight.table.path, listener):  # which ends by SIGKILL
        assert client.post(client.link("Ines"), "say", text="Last words.").status == 200
    assert "Last words." in technoir("log", fight.table.path)
    assert beacons.read(fight.table.path) == beacons.Presence()
    address.listen("127.0.0.1", client.port, None).socket.close()


def test_the_gm_is_told_why_the_server_could_not_start(fight, tmp_path):
    (tmp_path / "uvicorn.py").write_text("raise ImportError('half installed')")
    command = [*COMMAND, "play", str(fight.table.path), "--serve", "--port", "0"]
    with Terminal(command, env={"PYTHONPATH": str(tmp_path)}) as gm:
        gm.see("The server has stopped: ImportError: half installed.")
        gm.send("invite\r")
        gm.see("bugs.log")


def test_a_server_that_is_killed_under_the_gm_leaves_word_of_it(fight, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess,
        "Popen",
        lambda *words, **how: started.append(start(*words, **how)) or started[0],
    )
    with child.serving(fight.table.path, address.listen("127.0.0.1", 0, None)):
        started[0].kill()
        assert "Killed" in until(lambda: beacons.read(fight.table.path).failure)
    assert beacons.read(fight.table.path) == beacons.Presence()


@pytest.mark.parametrize("words", [["serve"], ["play", "--serve"]])
def test_a_taken_port_names_itself(game, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = technoir(*words, game.table.path, "--port", port, status=1)
    assert f"Port {port} is taken" in said


@pytest.mark.parametrize(
    "url", ["game.example", "ftp://x", "http://x:y", "https://x/?a", "http://", "http://x/%7Ba%7D"]
)
def test_a_url_must_be_one(game, url):
    assert "--url is where" in technoir("serve", game.table.path, "--url", url, status=1)


def test_an_address_needs_serve(game):
    assert "--port goes with --serve" in technoir("play", game.table.path, "--port", 0, status=2)


def test_links_to_every_address_name_the_home_networks(monkeypatch):
    own = {
        "lo": "127.0.0.1",
        "virbr0": "192.168.122.1",
        "eth1": "169.254.3.3",
        "wg0": "10.8.0.2",
        "eth0": "172.20.0.7",
        "wlan0": "192.168.1.20",
    }
    adapters = [SimpleNamespace(name=name, ips=[ifaddr.IP(own[name], 24, "")]) for name in own]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    likeliest_first = [f"http://{own[name]}:7077" for name in ("wlan0", "eth0", "virbr0", "wg0")]
    assert address.bases_for("0.0.0.0", "0.0.0.0", 7077) == likeliest_first
    assert address.bases_for("::1", "::1", 80) == ["http://[::1]:80"]


def test_nothing_of_the_server_is_imported_without_it():
    script = "import sys, technoir_tui.cli, technoir_tui.ui.launch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"technoir_tui.web", "starlette", "uvicorn", "sse_starlette", "segno"} & {*loaded}
