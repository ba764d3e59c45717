#!/usr/bin/env python3
"""Draws performance.svg from the tables of performance.md, so that the two cannot disagree."""

import math
from collections.abc import Iterator
from html import escape
from pathlib import Path

HERE = Path(__file__).parent
PEERS = {"Voro++, cells only, ms": "Voro++", "Clipper, ms": "Clipper", "Eigen, ms": "Eigen"}
ROW = 17
WIDTH = 250
TOP = 46


def rows_of(page: str) -> Iterator[dict[str, str]]:
    """Each row by the heads of its columns, and under "name" the benchmark with its family."""
    heads: list[str] = []
    for line in page.splitlines():
        cells = [cell.strip().strip("`") for cell in line.split("|")[1:-1]]
        if not cells or not heads:
            heads = cells
        elif not cells[0].startswith("-"):
            yield dict(zip(heads, cells), name=(heads[0] if heads[0].endswith("/") else "") + cells[0])


def number(cell: str) -> float:
    return float(cell.replace(",", ""))


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def panel(left: int, title: str, bars: list[tuple[str, float, str]], marks: dict[str, float]) -> Iterator[str]:
    """The lengths of bars and the places of marks are shares of the width."""
    yield text(left, 18, title, 'font-weight="bold"')
    for label, share in marks.items():
        x = left + WIDTH * share
        yield f'<path d="M{x:.0f} {TOP - 4}v{ROW * len(bars) + 4}" stroke="#ccc"/>'
        yield text(x, TOP - 9, label, 'text-anchor="middle" fill="#666"')
    for index, (name, share, figure) in enumerate(bars):
        y = TOP + ROW * index
        yield text(left - 6, y + 11, name, 'text-anchor="end"')
        yield f'<rect x="{left}" y="{y + 1}" width="{WIDTH * share:.0f}" height="{ROW - 4}" fill="#c8764a"/>'
        yield text(left + WIDTH * share + 4, y + 11, figure)


def main() -> None:
    rows = list(rows_of((HERE.parent / "performance.md").read_text(encoding="utf-8")))
    shares = {row["name"]: number(row["Scaled"]) / number(row["Budget"]) for row in rows if row.get("Budget")}
    gains = [(row["name"], number(row[head]) / number(row["ms"]), peer)
             for row in rows for head, peer in PEERS.items() if row.get(head)]
    most = max(1.0, *shares.values())
    shapes = [
        *panel(165, "Share of the budget", [(name, share / most, f"{share:.0%}") for name, share in shares.items()],
               {"0": 0, "100%": 1 / most}),
        *panel(630, "Times as fast as a peer",
               [(name, max(math.log10(gain), 0) / 4, f"{gain:,.{0 if gain >= 10 else 1}f} × {peer}")
                for name, gain, peer in gains],
               {f"{10 ** power:,}": power / 4 for power in range(4)}),
    ]
    size = f'width="940" height="{TOP + ROW * len(shares) + 10}"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">',
             f'<rect {size} fill="white"/>', *shapes, "</svg>\n"]
    (HERE / "performance.svg").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
