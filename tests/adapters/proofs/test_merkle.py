"""The tree and its proofs are those of RFC 9162."""

from hashlib import sha256

import pytest

from tests.adapters.proofs import outsider
from turnlog.adapters.proofs.merkle import Tree, is_consistent, is_included

LEAVES = [sha256(b"%d" % number).digest() for number in range(5000)]
OTHER = sha256(b"other").digest()
AROUND_TILES = [1, 2, 1023, 1024, 1025, 2047, 2048, 2049, 3072, 3073, 4096, 4097, 5000]


def tree_of(size):
    return Tree(size, lambda start, end: LEAVES[start:end])


def altered(path):
    """The path with each hash changed, each left out, and one too many."""
    for at in range(len(path)):
        yield [*path[:at], OTHER, *path[at + 1 :]]
        yield [*path[:at], *path[at + 1 :]]
    yield [*path, OTHER]


def test_every_root_is_the_one_that_the_standard_defines():
    tree = tree_of(5000)
    for size in [*range(40), *AROUND_TILES]:
        assert tree.root(size) == tree_of(size).root(size) == outsider.tree_hash(LEAVES[:size])


@pytest.mark.parametrize("sizes", [range(1, 34), AROUND_TILES], ids=["small", "around tiles"])
def test_every_path_is_accepted_and_no_altered_one(sizes):
    for size in sizes:
        tree = tree_of(size)
        root = tree.root(size)
        for old in (old for old in sizes if old <= size):
            index, leaf, path = old - 1, LEAVES[old - 1], tree.inclusion_path(old - 1)
            assert outsider.accepts_inclusion(leaf, index, path, size, root)
            assert is_included(leaf, index, path, size, root)
            assert not is_included(OTHER, index, path, size, root)
            assert not any(is_included(leaf, index + by, path, size, root) for by in (-1, 1))
            assert not any(is_included(leaf, index, bad, size, root) for bad in altered(path))

            old_root, path = tree.root(old), tree.consistency_path(old)
            assert old == size or outsider.accepts_consistency(old, old_root, path, size, root)
            assert is_consistent(old, old_root, path, size, root)
            assert not is_consistent(old, OTHER, path, size, root)
            assert not is_consistent(old, old_root, path, size, OTHER)
            assert not any(is_consistent(old, old_root, bad, size, root) for bad in altered(path))


def test_every_tree_extends_the_empty_one_and_none_a_larger_one():
    tree = tree_of(5)

    assert is_consistent(0, tree.root(0), tree.consistency_path(0), 5, tree.root(5))
    assert not is_consistent(0, OTHER, [], 5, tree.root(5))
    assert not is_consistent(5, tree.root(5), [], 4, tree.root(5))


def test_paths_in_rising_order_read_each_leaf_once_more():
    read = []
    tree = Tree(5000, lambda start, end: read.append(end - start) or LEAVES[start:end])
    for index in range(0, 5000, 7):
        tree.inclusion_path(index)

    assert sum(read) <= 2 * 5000 + 1024
