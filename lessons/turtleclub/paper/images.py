"""A stand-in for Tk's PhotoImage. It keeps no pixels: only which part of a file."""

import struct
from pathlib import Path
from typing import Any

from turtleclub.paper.tk_names import TclError
from turtleclub.paper.widgets import not_offered

Box = tuple[float, float, float, float]


class PhotoImage:
    def __init__(self, name: object = None, **options: Any) -> None:
        self.size: tuple[int, int] = options.get("width", 0), options.get("height", 0)
        self.data = b""  # The whole PNG or GIF file.
        self.file_size = (0, 0)
        self.box: Box | None = None  # The part of the file that this image shows.
        self.tk = self
        if "file" in options:
            self._load(str(options["file"]))

    def _load(self, path: str) -> None:
        try:
            self.data = Path(path).read_bytes()
        except OSError:
            message = f'couldn\'t open "{path}": no such file or directory'
            raise TclError(message) from None
        if self.data.startswith(b"\x89PNG") and b"IEND" in self.data:
            self.size = struct.unpack(">2I", self.data[16:24])
        elif self.data.startswith(b"GIF8") and len(self.data) > 24:
            self.size = struct.unpack("<2H", self.data[6:10])
        else:
            raise TclError(f'couldn\'t recognize data in image file "{path}"')
        self.file_size = self.size
        self.box = (0, 0, *self.size)

    def copy(self) -> "PhotoImage":
        return self.zoom(1)

    def width(self) -> int:
        return self.size[0]

    def height(self) -> int:
        return self.size[1]

    def blank(self) -> None:
        self.box = None

    def put(self, data: object, to: object = None) -> None:
        """Do nothing: whoever shows a part of a picture puts white under it."""

    def zoom(self, x: float, y: float = 0) -> "PhotoImage":
        copy = PhotoImage()
        copy.data, copy.file_size, copy.box = self.data, self.file_size, self.box
        copy.size = round(self.size[0] * x), round(self.size[1] * (y or x))
        return copy

    def subsample(self, x: float, y: float = 0) -> "PhotoImage":
        return self.zoom(1 / x, 1 / (y or x))

    def call(self, target: "PhotoImage", *command: Any) -> None:
        """Follow `TARGET copy SOURCE -from x0 y0 x1 y1 -to x y`."""
        _, source, _, x0, y0, x1, y1, _, x, y = command
        (width, height), (left, top, right, bottom) = source.size, source.box
        if min(x0, y0) < 0 or x1 > width or y1 > height:
            raise TclError("coordinates for -from option extend outside source image")
        across, down = (right - left) / width, (bottom - top) / height
        new = left + x0 * across, top + y0 * down, left + x1 * across, top + y1 * down
        old = target.box or new
        target.box = (
            min(old[0], new[0]),
            min(old[1], new[1]),
            max(old[2], new[2]),
            max(old[3], new[3]),
        )
        target.data, target.file_size = source.data, source.file_size
        target.size = (
            max(target.width(), x + x1 - x0),
            max(target.height(), y + y1 - y0),
        )


not_offered(PhotoImage, "cget config configure get write")
