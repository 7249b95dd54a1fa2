"""An Xvfb whose pixels can be read, and whose pointer can be moved, with no process in between."""

import ctypes
import mmap
import os
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import Bench, CommandFailed, Missing


class VirtualDisplay:
    def __init__(self, name: str, screen: Path) -> None:
        self.name = name
        try:
            self.xlib, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        except OSError:
            raise Missing("libxtst6") from None
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.connection = ctypes.c_void_p(self.xlib.XOpenDisplay(name.encode()))
        with screen.open("rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        # An XWD file: its header, a table of 12 bytes a colour, and the rows.
        header = struct.unpack_from(">25I", self.memory)
        self.first_row, self.row_bytes = header[0] + 12 * header[19], header[12]

    def pixel(self, x: int, y: int) -> bytes:
        at = self.first_row + y * self.row_bytes + 4 * x
        return self.memory[at:at + 3]

    def point_at(self, x: int, y: int) -> None:
        self.xtest.XTestFakeMotionEvent(self.connection, 0, x, y, 0)
        self.xlib.XFlush(self.connection)

    def press_button(self) -> None:
        self.xtest.XTestFakeButtonEvent(self.connection, 1, 1, 0)
        self.xlib.XFlush(self.connection)


@contextmanager
def virtual_display(bench: Bench, size: str) -> Iterator[VirtualDisplay]:
    reader, writer = os.pipe()
    command = [bench.program("Xvfb"), "-displayfd", str(writer), "-screen", "0", f"{size}x24",
               "-nolisten", "tcp", "-fbdir", str(bench.folder)]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server, \
            open(reader) as told:
        os.close(writer)
        try:
            number = told.readline().strip()
            if not number:
                raise CommandFailed("Xvfb did not start")
            display = VirtualDisplay(f":{number}", bench.folder / "Xvfb_screen0")
            yield display
            display.xlib.XCloseDisplay(display.connection)
        finally:
            server.terminate()
