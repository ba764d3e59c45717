#!/usr/bin/env python3
"""Writes scenes/city.json and its buildings: a block of 25 lots that eight players demolish for a minute."""

import json
import math
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

Json = dict[str, Any]
Point = tuple[float, float, float]
Window = tuple[float, float, float, float]

FOLDER = Path(__file__).resolve().parent
TICKS = 3600
LOT = 22
PLAN = ["AHTHA",  # Apartments, houses, towers and the square.
        "HAHAH",
        "TH.HA",
        "HAHAH",
        "AHAHT"]
HALF_WIDTHS = {"A": 5.0, "H": 3.0, "T": 4.25}
HEIGHTS = {"A": 12.0, "H": 5.4, "T": 12.0}
HALF = round(math.sqrt(0.5), 8)
TURNS = {"south": [0, 0, 0, 1], "east": [0, HALF, 0, HALF], "north": [0, 1, 0, 0], "west": [0, -HALF, 0, HALF]}


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: own if key == "rotation" else rounded(own) for key, own in value.items()}
    if isinstance(value, (list, tuple)):
        return [rounded(own) for own in value]
    return (int(value) if value == int(value) else round(value, 4)) if isinstance(value, float) else value


def write(path: Path, scene: Json) -> None:
    """One line for each part and event."""
    schema = "../" * (len(path.relative_to(FOLDER.parent).parts)) + "schemas/scene.schema.json"
    entries = []
    for key, value in rounded({"$schema": schema, **scene}).items():
        is_long = key in ("parts", "events")
        text = "[\n" + ",\n".join("    " + json.dumps(own) for own in value) + "\n  ]" if is_long else json.dumps(value)
        entries.append(f'  "{key}": {text}')
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n")


def steps(low: float, high: float, count: int) -> list[tuple[float, float]]:
    return [(low + (high - low) * index / count, low + (high - low) * (index + 1) / count) for index in range(count)]


def ring(left: float, bottom: float, right: float, top: float) -> list[list[float]]:
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def sheet(name: str, material: str, rings: list[list[list[float]]], back: float, thickness: float) -> Json:
    return {"name": name, "kind": "surface", "material": material, "thickness": thickness, "position": [0, 0, back],
            "outline": rings}


def blocks(name: str, material: str, boxes: list[list[float]]) -> Json:
    return {"name": name, "kind": "structure", "material": material, "blocks": boxes}


def prefab(name: str, asset: str, position: Point, **more: Any) -> Json:
    return {"name": name, "kind": "prefab", "asset": asset, "position": position, **more}


def panes(windows: list[Window], back: float) -> list[Json]:
    return [sheet(f"pane {index + 1}", "glass", [ring(*own)], back, 0.006) for index, own in enumerate(windows)]


def timber_wall() -> Json:
    """Siding, studs and drywall. Four of them close a square, each ending against the back of the next."""
    left, right, height, back, front = -3, 2.8775, 2.6, 2.89, 2.98
    windows = [(-2.0, 0.9, -0.9, 2.0), (0.8, 0.9, 1.9, 2.0)]
    studs = [[low, 2.52, back, high, height, front] for low, high in steps(left, right, 3)]
    for x in (-3, -2.5, -2.05, -0.9, -0.35, 0.2, 0.75, 1.9, 2.4, 2.8275):
        studs += [[x, low, back, x + 0.05, high, front] for low, high in steps(0, 2.52, 3)]
    for x0, y0, x1, y1 in windows:
        studs += [[x0, y0 - 0.05, back, x1, y0, front], [x0, y1, back, x1, y1 + 0.05, front]]
    outline = [ring(left, 0, right, height)] + [ring(*own) for own in windows]
    return {"materials": {"siding": {"preset": "wood", "color": "#9a7248"},
                          "pine": {"preset": "wood", "color": "#c9a56e"}},
            "parts": [sheet("siding", "siding", outline, front, 0.02), blocks("studs", "pine", studs),
                      sheet("drywall", "drywall", outline, 2.8775, 0.0125), *panes(windows, 2.94)]}


def brick_wall() -> Json:
    """Seven courses in running bond, with three windows."""
    windows = [(x, 0.8, x + 1.455, 2.0) for x in (-4.03, -1.12, 1.79)]
    boxes = []
    for course, (low, high) in enumerate(steps(0, 2.8, 7)):
        joints = {round(-5 + 0.485 * half, 3) for half in range(21) if half % 2 == course % 2} | {-5, 4.7}
        gaps = [(round(x0, 3), round(x1, 3)) for x0, y0, x1, y1 in windows if y0 < (low + high) / 2 < y1]
        ends = sorted(joints.union(*gaps))
        boxes += [[x0, low, 4.7, x1, high, 5] for x0, x1 in zip(ends, ends[1:])
                  if not any(start <= x0 < end for start, end in gaps)]
    return {"parts": [blocks("blocks", "brick", boxes), *panes(windows, 4.85)]}


def building(wall: str, storeys: int, height: float, half: float, floor: Json, thickness: float, grid: int) -> Json:
    parts = []
    for storey in range(storeys):
        base = storey * (height + thickness)
        parts += [prefab(f"{side} {storey + 1}", wall, (0, base, 0), rotation=turn) for side, turn in TURNS.items()]
        boxes = [[x0, height, z0, x1, height + thickness, z1]
                 for x0, x1 in steps(-half, half, grid) for z0, z1 in steps(-half, half, grid)]
        boxes += [[-0.2, low, -0.2, 0.2, high, 0.2] for low, high in steps(0, height, 3)]
        parts.append({**blocks(f"floor {storey + 1}", "floor", boxes), "position": [0, base, 0]})
    return {"materials": {"floor": floor}, "parts": parts}


@dataclass
class Lot:
    kind: str
    x: float
    z: float


def lots() -> list[Lot]:
    return [Lot(kind, (column - 2) * LOT, (row - 2) * LOT)
            for row, line in enumerate(PLAN) for column, kind in enumerate(line)]


def square() -> Iterator[Json]:
    for index, (x, z) in enumerate([(-5, -5), (5, -5), (-5, 5), (5, 5)]):
        yield {**blocks(f"pedestal {index + 1}", "stone", [[-0.4, 0, -0.4, 0.4, 1, 0.4]]), "position": [x, 0, z]}
        yield {"name": f"statue {index + 1}", "kind": "solid", "material": "marble",
               "model": "../examples/models/statue.glb", "position": [x, 1, z]}
    for side, turn in TURNS.items():
        for index, left in enumerate((-7, -3.5, 1.5, 5)):
            yield {"name": f"barrier {side} {index + 1}", "kind": "solid", "box": [left, 0, 8.8, left + 2, 1, 9.2],
                   "rotation": turn}
    yield {"name": "monument", "kind": "voxels", "material": "stone", "box": [-1.2, 0, -1.2, 1.2, 4, 1.2], "cell": 0.1}
    yield {"name": "mural", "kind": "sprite", "material": "concrete", "image": "../examples/models/battlefield.png",
           "cell": 0.01, "thickness": 0.3, "position": [-4, 0, -7.5]}


def parts() -> Iterator[Json]:
    edge = 2.5 * LOT + 1
    yield {"name": "soil", "kind": "terrain", "material": "dirt", "box": [-edge, -3, -edge, edge, 0, edge],
           "cell": 0.25, "palette": {"0": {"color": "#77805a"}}}
    assets = {"A": "apartments", "H": "house", "T": "tower"}
    for index, lot in enumerate(lots()):
        if lot.kind != ".":
            yield prefab(f"{assets[lot.kind]} {index + 1}", f"city/{assets[lot.kind]}.json", (lot.x, 0, lot.z))
    yield from square()


def blast(tick: int, at: Point, radius: float, energy: int, **more: Any) -> Json:
    return {"tick": tick, "hit": {"type": "blast", "at": at, "radius": radius, "energy": energy, **more}}


def burst(dice: random.Random, tick: int, muzzle: Point, target: Point) -> Iterator[Json]:
    """Ten rounds a second."""
    for shot in range(dice.randint(4, 10)):
        aim = [to - start + dice.gauss(0, 0.25) for start, to in zip(muzzle, target)]
        direction = [round(own / math.hypot(*aim), 3) for own in aim]
        yield {"tick": tick + 6 * shot,
               "hit": {"type": "bullet", "at": muzzle, "direction": direction, "energy": 1800}}


def assault(dice: random.Random, start: int, lot: Lot) -> Iterator[Json]:
    """Ten seconds against one side of a building: fire, a breaching charge, a grenade and two rockets."""
    side = dice.randrange(4)
    half = HALF_WIDTHS[lot.kind]

    def place(along: float, height: float, out: float) -> Point:
        x, z = [(along, half + out), (half + out, -along), (-along, -half - out), (-half - out, along)][side]
        return round(lot.x + x, 2), round(height, 2), round(lot.z + z, 2)

    for tick in range(start, start + 540, 110):
        yield from burst(dice, tick + dice.randrange(40), place(dice.uniform(-4, 4), 1.6, 9),
                         place(dice.uniform(-half, half), dice.uniform(0.5, HEIGHTS[lot.kind] * 0.7), 0))
    yield {"tick": start + dice.randrange(60, 200),
           "carve": {"prism": [ring(-0.5, -0.9, 0.5, 0.9)], "position": place(dice.uniform(-2, 2), 1.1, 0),
                     "rotation": list(TURNS.values())[side], "depth": 0.4, "energy": 20000}}
    yield blast(start + dice.randrange(200, 300), place(dice.uniform(-half, half), 0.1, dice.uniform(0.5, 3)), 1.2,
                500000)
    for tick in (330, 460):
        at = place(dice.uniform(-half, half), dice.uniform(0.8, 4), 0)
        yield blast(start + tick + dice.randrange(100), at, 0.9 if lot.kind == "H" else 1.4, 4000000)


def felling(start: int, lot: Lot) -> Iterator[Json]:
    """Takes out the ground floor from the front to the middle."""
    half = HALF_WIDTHS[lot.kind] + 0.5
    for index, (near, far) in enumerate(steps(half, -0.2 * half, 4)):
        yield {"tick": start + 15 * index, "carve": {"box": [lot.x - half, 0.2, lot.z + far, lot.x + half, 2.6,
                                                             lot.z + near]}}


def in_the_square(dice: random.Random) -> Iterator[Json]:
    """One player shoots at the statues and the monument, blows up barriers, and digs a trench and a rampart."""
    for tick in range(30, TICKS - 100, 120):
        x, z = dice.choice([(-5, -5), (5, -5), (-5, 5), (5, 5), (0, 0), (0, -7.5)])
        yield from burst(dice, tick, (2.5, 1.6, 7.5), (x, 1.9 if z != -7.5 else 0.8, z))
    for index, tick in enumerate(range(100, TICKS, 450)):
        along = (-6, -2.5, 2.5, 6)[index % 4]
        yield blast(tick, (along, 0.7, 9.2) if index < 4 else (9.2, 0.7, along), 0.6, 300000)
    yield blast(1500, (1.2, 1.2, 0.6), 1, 20000000, chunks=16)
    for index, tick in enumerate(range(45, TICKS, 45)):
        along = -20 + index / 2
        yield {"tick": tick, "carve": {"sphere": [along, -0.3, 12, 0.8]}}
        yield {"tick": tick + 20, "fill": {"sphere": [along, 0, 13.8, 0.6], "part": "soil"}}


def events() -> list[Json]:
    dice = random.Random(1)
    buildings = [lot for lot in lots() if lot.kind != "."]
    found = list(in_the_square(dice))
    for player in range(7):
        for index, start in enumerate(range(1 + 10 * player, TICKS, 600)):
            found += assault(dice, start, buildings[(player + 7 * index) % len(buildings)])
    for start, index in ((600, 2), (1300, 7), (2000, 16), (2700, 24)):
        found += felling(start, lots()[index])
    return sorted((event for event in found if event["tick"] <= TICKS), key=lambda event: event["tick"])


def main() -> None:
    write(FOLDER / "timber_wall.json", timber_wall())
    write(FOLDER / "brick_wall.json", brick_wall())
    planks = {"preset": "wood", "color": "#b08a5a"}
    slab = {"preset": "concrete", "tensile_strength": 20000000, "friction": 0, "shear_strength": 8000000,
            "toughness": 50000, "color": "#c9c5bb"}
    write(FOLDER / "house.json", building("timber_wall.json", 2, 2.6, 3, planks, 0.1, 6))
    write(FOLDER / "apartments.json", building("brick_wall.json", 4, 2.8, 5, slab, 0.2, 6))
    write(FOLDER / "tower.json", {"parts": [prefab(f"storey {index + 1}", "../tower/storey.json", (0, 2.95 * index, 0))
                                            for index in range(11)]})
    write(FOLDER.parent / "city.json", {
        "materials": {"marble": {"preset": "stone", "toughness": 50, "color": "#d9c3a0"}},
        "anchors": [[-100, -4, -100, 100, -3, 100]], "parts": list(parts()), "events": events()})


if __name__ == "__main__":
    main()
