"""The shell commands that start a city's file."""

from pathlib import Path

import click

from technoir_tui.cli.options import force_option
from technoir_tui.cli.output import print_lines, write_file

# What is wrong with a path is for the reader and the writer to say.
_FILE = click.Path(readable=False, path_type=Path)


@click.command("import")
@click.argument("file", type=_FILE)
@click.option("-o", "--output", type=_FILE, required=True, metavar="OUT.toml", help="Write here.")
@force_option
def import_(file: Path, output: Path, force: bool) -> None:
    """Turn an outline or a generator's JSON into a transmission."""
    from technoir_tui.storage.cities.importers import import_city
    from technoir_tui.storage.cities.writing import city_toml

    imported = import_city(file)
    write_file(output, city_toml(imported.city), force)
    count = sum(1 for _ in imported.city.nodes())
    print_lines(
        [*imported.unplaced, f"Wrote {imported.city.name} to {output}, with {count} of 36 nodes."]
    )


@click.command()
def template() -> None:
    """Print a commented transmission to fill in."""
    from technoir_tui.storage.cities import transmissions

    click.echo(transmissions.template(), nl=False)
