"""The rows of the tables in docs/performance.md. A figure in bold misses its limit."""

HEAD = "| | Measured | At most |\n|---|---|---|"


def row(what: str, value: float, unit: str, target: float | None, detail: str = "") -> str:
    figure = f"{value:.2f}{unit}" if unit in ("x", "%") else f"{value:,.0f}{unit}"
    if target is None:
        return f"| {what} | {figure}{detail} | |"
    if value > target:
        figure = f"**{figure}**"
    return f"| {what} | {figure}{detail} | {target:,g}{unit} |"


def ratio(what: str, value: float, base: float, unit: str, target: float | None) -> str:
    return row(what, value / base, "x", target, f" ({value:.1f}/{base:.1f} {unit})")
