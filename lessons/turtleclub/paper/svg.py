"""Turn what is on the paper screen into an SVG picture."""

import base64
import math
import re
from html import escape

from turtleclub.paper import fonts
from turtleclub.paper.items import Item
from turtleclub.paper.player import Paper

NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def svg(paper: Paper) -> str:
    files: dict[bytes, str] = {}  # Each picture file goes in once.
    with paper.speaking():
        body = [element(item, files) for item in paper.items()]
    return "\n".join([head(paper.size, paper.background, files), *body, "</svg>\n"])


def head(size: tuple[int, int], background: str, files: dict[bytes, str]) -> str:
    width, height = size
    corner = f'x="{-width / 2:g}" y="{-height / 2:g}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="{-width / 2:g} {-height / 2:g} {width} {height}"'
            ' font-family="Arial, Helvetica, sans-serif" fill-rule="evenodd"'
            ' stroke-linecap="round" stroke-linejoin="round">',
            f'<rect {corner} width="100%" height="100%" fill="{background}"/>',
            *([f"<defs>{''.join(files.values())}</defs>"] if files else []),
        ]
    )


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 1) + 0.0:g}" for value in values)


def element(item: Item, files: dict[bytes, str]) -> str:
    if item.kind == "text":
        return _text(item)
    if item.kind == "image":
        return _image(item, files)
    path, width = f'd="M{_numbers(*item.coords)}', _numbers(item.width)
    if item.kind == "line":
        return (
            f'<path {path}" fill="none" stroke="{item.fill}" stroke-width="{width}"/>'
        )
    stroke = f' stroke="{item.outline}" stroke-width="{width}"' if item.outline else ""
    return f'<path {path}z" fill="{item.fill or "none"}"{stroke}/>'


def _text(item: Item) -> str:
    (left, top, _, _), font = item.box, item.font
    style = f'font-size="{_numbers(font.pixels)}" fill="{item.fill}"'
    if font.bold:
        style += ' font-weight="bold"'
    if font.italic:
        style += ' font-style="italic"'
    if font.decoration:
        style += f' text-decoration="{font.decoration}"'
    step = math.ceil(font.pixels * fonts.LINE_HEIGHT)
    top += font.pixels * fonts.ASCENT
    return "".join(
        f'<text x="{_numbers(left)}" y="{_numbers(top + row * step)}" {style}>'
        f"{escape(NOT_XML.sub('?', line), quote=False)}</text>"
        for row, line in enumerate(item.lines)
    )


def _image(item: Item, files: dict[bytes, str]) -> str:
    image = item.options["image"]
    if image.data not in files:
        kind = "gif" if image.data.startswith(b"GIF") else "png"
        address = f"data:image/{kind};base64,{base64.b64encode(image.data).decode()}"
        size = 'width="{}" height="{}"'.format(*image.file_size)
        files[image.data] = f'<image id="file{len(files)}" {size} href="{address}"/>'
    (left, top, _, _), (x0, y0, x1, y1) = item.box, image.box
    place = f'x="{_numbers(left)}" y="{_numbers(top)}"'
    place += ' width="{}" height="{}"'.format(*image.size)
    whole = image.box == (0, 0, *image.file_size)
    number = list(files).index(image.data)
    return ("" if whole else f'<rect {place} fill="#ffffff"/>') + (
        f'<svg {place} viewBox="{_numbers(x0, y0, x1 - x0, y1 - y0)}"'
        f' preserveAspectRatio="none"><use href="#file{number}"/>'
        "</svg>"
    )
