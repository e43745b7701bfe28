"""Reads a bake's EXRs, and writes those of the tables that the import makes itself."""

import itertools
import struct
import zlib
from array import array
from pathlib import Path
from typing import Sequence

MAGIC = b"\x76\x2f\x31\x01\x02\x00\x00\x00"
ROWS_IN_CHUNK = 16


def unpack(packed: bytes, size: int) -> bytes:
    if len(packed) == size:  # It would not shrink, so it is stored as it is.
        return packed
    # Each byte is a step from the last, and all the low bytes come before the high ones.
    sums = itertools.accumulate(zlib.decompress(packed), lambda last, step: (last + step - 128) & 255)
    split, whole = bytes(sums), bytearray(size)
    whole[0::2], whole[1::2] = split[:size // 2], split[size // 2:]
    return bytes(whole)


def read_halves(path: Path, width: int, height: int) -> "array[int]":
    """The bits of each texel's R, G, B and A. A bake's EXR is always ZIP scanlines of the halves A, B, G and R."""
    data = path.read_bytes()
    if not data.startswith(MAGIC):
        raise ValueError(f"{path} is not a bake's EXR.")
    at = len(MAGIC)
    while data[at]:  # An attribute's name and type, and then its value.
        at = data.index(0, data.index(0, at) + 1) + 1
        at += 4 + struct.unpack_from("<i", data, at)[0]
    halves = array("H", bytes(8 * width * height))
    for start in struct.unpack_from(f"<{-(-height // ROWS_IN_CHUNK)}Q", data, at + 1):
        top, size = struct.unpack_from("<ii", data, start)
        rows = min(ROWS_IN_CHUNK, height - top)
        planes = array("H", unpack(data[start + 8:start + 8 + size], 8 * width * rows))
        for plane in range(4 * rows):
            first = 4 * width * (top + plane // 4)
            halves[first + 3 - plane % 4:first + 4 * width:4] = planes[plane * width:(plane + 1) * width]
    return halves


def write_floats(path: Path, rows: Sequence[Sequence[Sequence[float]]]) -> Path:
    """An uncompressed EXR of whole floats, from rows of RGBA."""
    window = struct.pack("<4i", 0, 0, len(rows[0]) - 1, len(rows) - 1)
    channels = b"".join(struct.pack("<2si4xii", name, 2, 1, 1) for name in (b"A", b"B", b"G", b"R")) + b"\0"
    attributes = [("channels", "chlist", channels), ("compression", "compression", b"\0"),
                  ("dataWindow", "box2i", window), ("displayWindow", "box2i", window),
                  ("lineOrder", "lineOrder", b"\0"), ("pixelAspectRatio", "float", struct.pack("<f", 1)),
                  ("screenWindowCenter", "v2f", bytes(8)), ("screenWindowWidth", "float", struct.pack("<f", 1))]
    header = MAGIC + b"".join(f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
                              for name, kind, value in attributes) + b"\0"
    lines = [struct.pack(f"<ii{4 * len(row)}f", number, 16 * len(row),
                         *(texel[channel] for channel in (3, 2, 1, 0) for texel in row))
             for number, row in enumerate(rows)]
    starts = [len(header) + 8 * len(lines) + number * len(line) for number, line in enumerate(lines)]
    path.write_bytes(header + struct.pack(f"<{len(starts)}Q", *starts) + b"".join(lines))
    return path
