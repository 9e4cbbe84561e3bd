"""Steps of packaging.sh, for an installed copy. They need only the standard library."""

import re
import subprocess
import sys
import tomllib
import urllib.parse
import urllib.request
from pathlib import Path

from tests.channel.discord import Discord


def lowest():
    """Print each dependency at the lowest version that pyproject.toml allows."""
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())[
        "project"
    ]
    for each in project["dependencies"]:
        print("{}=={}".format(*re.match(r"([\w-]+)>=([\d.]+)", each).groups()))


def seat(link):
    """Fetch a seat's pages and all that they load, and open its stream."""
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    page = fetch(link, timeout=30).read().decode()
    assets = re.findall(r'"(\.\./static/.+?)"', page)
    assert assets, page
    for path in [*assets, "zero", "table", "me", "case", "log", "map.svg"]:
        assert fetch(urllib.parse.urljoin(link, path), timeout=30).read(), path
    with fetch(urllib.parse.urljoin(link, "events?page=table"), timeout=30) as stream:
        assert any(line.startswith(b"event: regions") for line in stream)


def channel(technoir, campaign):
    """Link a webhook on this machine, and have a line arrive there."""

    def run(*words, text=""):
        subprocess.run([technoir, *words], input=text, text=True, check=True, capture_output=True)

    with Discord() as discord:
        run("discord", campaign, "--link", text=discord.address)
        run("run", campaign, text="say The tide turns.")
        run("discord", campaign, "--once")
        assert "The tide turns." in discord.text and not discord.breaches, discord.text


if __name__ == "__main__":
    {"lowest": lowest, "seat": seat, "channel": channel}[sys.argv[1]](*sys.argv[2:])
