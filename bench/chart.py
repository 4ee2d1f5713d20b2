"""Draws the fast engine's speed over the baseline's."""

import math
from html import escape

OPERATIONS = ("validate", "anchors", "play", "perft")
RULES = ("8x8", "9x9-boxes", "10x10")
COLOURS = {"scalar": "#b8b8b8", "batch-avx2": "#6baed6", "batch": "#08519c"}
WIDTH, LEFT, TOP, DECADE, BAR = 780, 160, 62, 170, 11


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(words)}</text>'


def bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.0f}" height="{BAR - 1}" fill="{colour}"/>'


def draw(rates: dict[str, float], kernel: str) -> str:
    """Returns SVG, from items per second by benchmark and the kernel that "batch" ran on."""
    engines = [name for name in COLOURS if name == "batch" or f"validate/8x8/{name}" in rates]
    marks = [text(12, 22, "Times as fast as the baseline (log scale)", ' font-size="15"')]
    for place, engine in enumerate(engines):
        x = LEFT + place * DECADE
        label = f"batch-{kernel}" if engine == "batch" else engine
        marks += [bar(x, 37, BAR, COLOURS[engine]), text(x + 16, 46, label)]

    bars: list[str] = []
    y = TOP
    middle = BAR * len(engines) / 2 + 4
    for operation in OPERATIONS:
        bars.append(text(12, y + middle, operation, ' font-size="13" font-weight="bold"'))
        for rules in RULES:
            bars.append(text(LEFT - 8, y + middle, rules, ' text-anchor="end"'))
            for place, engine in enumerate(engines):
                name = f"{operation}/{rules}"
                ratio = rates[f"{name}/{engine}"] / rates[f"{name}/baseline"]
                width = DECADE * math.log10(max(ratio, 1))
                top = y + place * BAR
                bars.append(bar(LEFT, top, width, COLOURS[engine]))
                bars.append(text(LEFT + width + 4, top + 9, f"{ratio:,.0f}", ' font-size="10"'))
            y += BAR * len(engines) + 8
        y += 10

    for power in range(4):
        x = LEFT + power * DECADE
        marks.append(f'<path d="M{x} {TOP - 4}V{y - 10}" stroke="#ddd"/>')
        marks.append(text(x, y + 4, f"{10**power:,}", ' text-anchor="middle"'))
    size = f'width="{WIDTH}" height="{y + 16}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif"'
            ' font-size="12" fill="#222">',
            f'<rect {size} fill="white"/>',
            *marks,
            *bars,
            "</svg>",
        ]
    )
