"""Sets of pair ids as the bits of one integer.

Any mix of filters is then a few bitwise operations, with an exact count and any page of it, in a
millisecond or so for a million pairs. A database would have to scan for a rare mix.
"""

import zlib
from collections.abc import Iterator, Sequence

_OFFSET_BYTES = 8
_FEW_BITS = 256


def pack_bits(offset: int, bits: bytes) -> bytes:
    """``bits`` are little-endian, and the first stands for the id ``offset``."""
    return offset.to_bytes(_OFFSET_BYTES) + zlib.compress(bits, 1)


def offset_of(packed: bytes) -> int:
    return int.from_bytes(packed[:_OFFSET_BYTES])


def unpack_bits(packed: bytes, origin: int) -> int:
    """The set as an integer whose lowest bit stands for the id ``origin``."""
    bits = int.from_bytes(zlib.decompress(packed[_OFFSET_BYTES:]), "little")
    shift = offset_of(packed) - origin
    return bits << shift if shift >= 0 else bits >> -shift


def ranked(members: int, planes: Sequence[int], skip: int = 0) -> Iterator[int]:
    """The members after the first ``skip``: by falling score, then by rising position.

    ``planes`` hold the members' scores in binary, one set a digit, the highest digit first.
    """
    if not planes:
        yield from _positions(members, skip)
        return
    high = members & planes[0]
    count = high.bit_count() if skip else 0
    if high and (not skip or skip < count):
        yield from ranked(high, planes[1:], skip)
    if low := members ^ high:
        yield from ranked(low, planes[1:], max(skip - count, 0))


def _positions(members: int, skip: int, start: int = 0) -> Iterator[int]:
    length = members.bit_length()
    if length <= _FEW_BITS:
        yield from [start + at for at in range(length) if members >> at & 1][skip:]
        return
    half = length // 2
    first = members & ((1 << half) - 1)
    count = first.bit_count() if skip else 0
    if first and (not skip or skip < count):
        yield from _positions(first, skip, start)
    yield from _positions(members >> half, max(skip - count, 0), start + half)
