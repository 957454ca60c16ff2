"""Draws rates as bars, in an SVG that reads on a light or a dark page."""

from html import escape

_WIDTH, _LABELS, _BARS, _ROW = 720, 200, 440, 22


def bar_chart(panels):
    parts, y = [], 8
    for title, rates in panels.items():
        y += _ROW
        parts.append(f'<text x="12" y="{y}" font-weight="600">{escape(title)} (a second)</text>')
        y += 6
        for name, rate in rates.items():
            y += _ROW
            width = max(1, round(_BARS * rate / max(rates.values())))
            colour = "#2563eb" if name.startswith("turnlog") else "#9ca3af"
            parts += [
                f'<text x="{_LABELS - 8}" y="{y}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="{_LABELS}" y="{y - 13}" width="{width}" height="17" fill="{colour}"/>',
                f'<text x="{_LABELS + width + 6}" y="{y}">{rate:,.0f}</text>',
            ]
        y += 14
    frame = f'width="{_WIDTH}" height="{y}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {frame} style="font: 13px sans-serif">',
            f'<rect {frame} fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )
