"""The Merkle tree of RFC 9162, section 2.1, with its inclusion and consistency proofs."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import TypeAlias

EMPTY_ROOT = sha256().digest()
_TILE_HEIGHT = 10
_TILE = 1 << _TILE_HEIGHT

Leaves: TypeAlias = Callable[[int, int], Sequence[bytes]]
"""Gives the data of the leaves from one index up to, and not including, another."""


def leaf_hash(data: bytes) -> bytes:
    return sha256(b"\x00" + data).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


class Tree:
    """A tree over `size` leaves, each of which is read once as it is built.

    Only the levels above tiles of 1,024 leaves stay in memory. A proof reads the tiles that it
    passes through again, so ask for inclusion paths in rising order.
    """

    def __init__(self, size: int, leaves: Leaves) -> None:
        self.size, self._leaves = size, leaves
        self._tile = lru_cache(maxsize=4)(self._read_tile)
        self._subtree = lru_cache(maxsize=256)(self._hash_subtree)
        self._upper = _levels([self._read_tile(n)[-1][0] for n in range(size // _TILE)])

    def root(self, size: int) -> bytes:
        """The root that the tree had when it had `size` leaves."""
        return self._subtree(0, size) if size else EMPTY_ROOT

    def inclusion_path(self, index: int) -> list[bytes]:
        siblings = [self._subtree(*sibling) for sibling, _ in _descend(index, self.size)]
        return siblings[::-1]

    def consistency_path(self, old_size: int) -> list[bytes]:
        if old_size == 0:
            return []
        siblings, shared = _descend_to_old_tree(old_size, self.size)
        subtrees = siblings if shared[0] == 0 else [*siblings, shared]
        return [self._subtree(*subtree) for subtree in reversed(subtrees)]

    def _hash_subtree(self, start: int, end: int) -> bytes:
        width = end - start
        if width.bit_count() > 1:
            middle = _split(start, end)
            return node_hash(self._subtree(start, middle), self._subtree(middle, end))
        height = width.bit_length() - 1
        if height >= _TILE_HEIGHT:
            return self._upper[height - _TILE_HEIGHT][start >> height]
        return self._tile(start // _TILE)[height][start % _TILE >> height]

    def _read_tile(self, number: int) -> list[list[bytes]]:
        start = number * _TILE
        return _levels(list(map(leaf_hash, self._leaves(start, min(start + _TILE, self.size)))))


def is_included(data: bytes, index: int, path: Sequence[bytes], size: int, root: bytes) -> bool:
    """Whether `path` shows `data` to be leaf `index` of the tree with that size and root."""
    if not 0 <= index < size:
        return False
    siblings = [sibling for sibling, _ in _descend(index, size)]
    if len(siblings) != len(path):
        return False
    found = leaf_hash(data)
    for (start, _), other in zip(reversed(siblings), path, strict=True):
        found = node_hash(other, found) if start < index else node_hash(found, other)
    return found == root


def is_consistent(
    old_size: int, old_root: bytes, path: Sequence[bytes], size: int, root: bytes
) -> bool:
    """Whether `path` shows the leaves of the old tree to be the first leaves of the new one."""
    if old_size > size:
        return False
    if old_size == 0:
        return not path and old_root == EMPTY_ROOT and (size > 0 or root == EMPTY_ROOT)
    siblings, shared = _descend_to_old_tree(old_size, size)
    # When the old tree is itself a subtree of the new one, the path leaves out its root.
    hashes = [old_root, *path] if shared[0] == 0 else path
    if len(hashes) != len(siblings) + 1:
        return False
    old = new = hashes[0]
    for (start, _), other in zip(reversed(siblings), hashes[1:], strict=True):
        if start < old_size:
            old, new = node_hash(other, old), node_hash(other, new)
        else:
            new = node_hash(new, other)
    return (old, new) == (old_root, root)


_Span: TypeAlias = tuple[int, int]


def _split(start: int, end: int) -> int:
    """Where a subtree divides: its left part is the largest power of two that leaves a right."""
    return start + (1 << (end - start - 1).bit_length() - 1)


def _descend(index: int, size: int) -> Iterator[tuple[_Span, _Span]]:
    """From the root down to a leaf: at each step, the subtree passed by and the one entered."""
    start, end = 0, size
    while end - start > 1:
        middle = _split(start, end)
        left, right = (start, middle), (middle, end)
        sibling, (start, end) = (right, left) if index < middle else (left, right)
        yield sibling, (start, end)


def _descend_to_old_tree(old_size: int, size: int) -> tuple[list[_Span], _Span]:
    """The subtrees passed by on the way to the largest one that ends where the old tree does."""
    siblings, reached = [], (0, size)
    for sibling, entered in _descend(old_size - 1, size):
        if reached[1] == old_size:
            break
        siblings.append(sibling)
        reached = entered
    return siblings, reached


def _levels(hashes: list[bytes]) -> list[list[bytes]]:
    """These hashes, then those of each level of complete subtrees above them."""
    levels = [hashes]
    while len(hashes) > 1:
        hashes = list(map(node_hash, hashes[::2], hashes[1::2]))
        levels.append(hashes)
    return levels
