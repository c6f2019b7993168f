"""The rows of a damaged database, read page by page: https://sqlite.org/fileformat.html

SQLite gives up on a table at its first bad page, and on the whole file if that is page 1.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress

_USUAL_PAGE_SIZE = 4096
_PAGE_SIZES = [1 << power for power in range(9, 16)]
# The first byte of a page that holds rows. A table without rowids is stored as an index is.
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_BLOB = 7, 12


def stored_rows(file: bytes, log: bytes) -> Iterator[tuple[int | None, list[object]]]:
    """Each row's rowid, if it has one, and its values. A page does not say which table it is of."""
    size = int.from_bytes(file[16:18])
    size = size if size in _PAGE_SIZES else _USUAL_PAGE_SIZE
    pages = {at // size + 1: file[at : at + size] for at in range(0, len(file), size)}
    pages |= _logged_pages(log, size)
    for page in pages.values():
        if page[0] in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
            first = 12 if page[0] == _INDEX_BRANCH else 8
            for at in range(first, min(first + 2 * int.from_bytes(page[3:5]), size), 2):
                with suppress(LookupError, ValueError, struct.error):
                    yield _cell(page, int.from_bytes(page[at : at + 2]), pages, size)


def _logged_pages(log: bytes, size: int) -> dict[int, bytes]:
    committed: dict[int, bytes] = {}
    pending = {}
    for at in range(32, len(log) - 23 - size, 24 + size):
        number, commits, salt = struct.unpack_from(">II8s", log, at)
        if salt == log[16:24]:  # any other frame is left from an earlier log
            pending[number] = log[at + 24 : at + 24 + size]
            if commits:
                committed, pending = committed | pending, {}
    return committed


def _cell(
    page: bytes, at: int, pages: dict[int, bytes], size: int
) -> tuple[int | None, list[object]]:
    length, at = _varint(page, at + 4 if page[0] == _INDEX_BRANCH else at)
    rowid = None
    here = length
    if page[0] == _TABLE_LEAF:
        rowid, at = _varint(page, at)
        most, least = size - 35, (size - 12) * 32 // 255 - 23
        if length > most:  # the rest is on a chain of other pages
            here = least + (length - least) % (size - 4)
            here = here if here <= most else least
    record, link = page[at : at + here], page[at + here : at + here + 4]
    followed = set()
    while len(record) < length:
        if link in followed:
            raise ValueError("a circle of pages")
        followed.add(link)
        more = pages[int.from_bytes(link)]
        record, link = record + more[4 : 4 + length - len(record)], more[:4]
    return rowid, _values(record)


def _values(record: bytes) -> list[object]:
    end, at = _varint(record, 0)
    values: list[object] = []
    start = end
    while at < end:
        kind, at = _varint(record, at)
        size = _INTEGER_SIZES.get(kind, 8 if kind == _FLOAT else max(0, kind - _FIRST_BLOB) // 2)
        data, start = record[start : start + size], start + size
        if kind >= _FIRST_BLOB:
            values.append(data.decode() if kind % 2 else data)
        elif kind == _FLOAT:
            values.append(struct.unpack(">d", data)[0])
        else:
            values.append(int.from_bytes(data, signed=True) if size else _CONSTANTS[kind])
    if start != len(record):
        raise ValueError("not a record")
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. No rowid or length of ours needs the ninth byte."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError("too long")
