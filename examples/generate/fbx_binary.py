"""The binary container of FBX 7400: a tree of named records with typed values."""

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

VERSION = 7400

# Autodesk's reader checks the file's id and footer against its creation time, so these three go together.
CREATION_TIME = "1970-01-01 10:00:00:000"
FILE_ID = bytes.fromhex("28b32aebb624ccc2bfc8b02aa92bfcf1")
_FOOTER_ID = bytes.fromhex("fabcab09d0c8d466b176fb831cf7267e")

_HEADER = b"Kaydara FBX Binary  \x00\x1a\x00"
_FOOTER_MAGIC = bytes.fromhex("f85a8c6adef5d97eece90ce3758f290b")
_END_OF_LIST = bytes(13)
_ARRAY_CODES = {"float32": b"f", "float64": b"d", "int32": b"i", "int64": b"l"}


class Long(int):
    """An integer stored in 64 bits, as ids and times must be."""


Value: TypeAlias = bool | int | float | str | bytes | NDArray[Any]


@dataclass(frozen=True)
class Record:
    name: str
    values: Sequence[Value] = ()
    children: Sequence["Record"] | None = None  # An empty block differs from none: readers expect it on objects.


def _value(value: Value) -> bytes:
    if isinstance(value, bool):
        return b"C" + struct.pack("<?", value)
    if isinstance(value, Long):
        return b"L" + struct.pack("<q", value)
    if isinstance(value, int):
        return b"I" + struct.pack("<i", value)
    if isinstance(value, float):
        return b"D" + struct.pack("<d", value)
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value.encode())) + value.encode()
    if isinstance(value, bytes):
        return b"R" + struct.pack("<I", len(value)) + value
    data = np.ascontiguousarray(value, dtype=value.dtype.newbyteorder("<")).tobytes()
    deflate = len(data) > 128
    if deflate:
        data = zlib.compress(data, 9)
    return _ARRAY_CODES[value.dtype.name] + struct.pack("<III", value.size, deflate, len(data)) + data


def _append_list(file: bytearray, records: Sequence[Record]) -> None:
    for record in records:
        start = len(file)
        values = b"".join(_value(value) for value in record.values)
        file += struct.pack("<IIIB", 0, len(record.values), len(values), len(record.name))
        file += record.name.encode() + values
        if record.children is not None:
            _append_list(file, record.children)
        struct.pack_into("<I", file, start, len(file))
    file += _END_OF_LIST


def encode_records(records: Sequence[Record]) -> bytes:
    file = bytearray(_HEADER + struct.pack("<I", VERSION))
    _append_list(file, records)
    file += _FOOTER_ID + bytes(4)
    file += bytes(16 - len(file) % 16)
    return bytes(file + struct.pack("<I", VERSION) + bytes(120) + _FOOTER_MAGIC)
