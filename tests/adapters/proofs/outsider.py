"""A checker written from the standards and the manual alone. It imports nothing of turnlog.

The tree follows the definitions of RFC 9162 step by step, and Ed25519 is pycryptodome's.
"""

import json
from base64 import b64decode
from hashlib import sha256

from Crypto.Signature import eddsa

FIELDS = "position stream version topic state time source_time host command on_behalf_of key digest"


def _node(left, right):
    return sha256(b"\1" + left + right).digest()


def tree_hash(leaves):
    if len(leaves) < 2:
        return sha256(b"\0" + leaves[0] if leaves else b"").digest()
    k = 1
    while k * 2 < len(leaves):
        k *= 2
    return _node(tree_hash(leaves[:k]), tree_hash(leaves[k:]))


def accepts_inclusion(leaf, index, path, size, root):
    """RFC 9162, section 2.1.3.2."""
    if index >= size:
        return False
    fn, sn, r = index, size - 1, sha256(b"\0" + leaf).digest()
    for p in path:
        if sn == 0:
            return False
        if fn & 1 or fn == sn:
            r = _node(p, r)
            while fn and not fn & 1:
                fn, sn = fn >> 1, sn >> 1
        else:
            r = _node(r, p)
        fn, sn = fn >> 1, sn >> 1
    return sn == 0 and r == root


def accepts_consistency(first, first_root, path, second, second_root):
    """RFC 9162, section 2.1.4.2, for 0 < first < second."""
    if not path:
        return False
    path = [first_root, *path] if first.bit_count() == 1 else list(path)
    fn, sn = first - 1, second - 1
    while fn & 1:
        fn, sn = fn >> 1, sn >> 1
    fr = sr = path[0]
    for c in path[1:]:
        if sn == 0:
            return False
        if fn & 1 or fn == sn:
            fr, sr = _node(c, fr), _node(c, sr)
            while fn and not fn & 1:
                fn, sn = fn >> 1, sn >> 1
        else:
            sr = _node(sr, c)
        fn, sn = fn >> 1, sn >> 1
    return (fr, sr, sn) == (first_root, second_root, 0)


def open_checkpoint(note, verifier):
    """The size and the root. Raises `ValueError` unless the key signed them."""
    name, key_id, encoded = verifier.split("+", 2)
    key = b64decode(encoded)
    origin, size, root, blank, signature_line, end = note.split("\n")
    dash, signer, signature = signature_line.split(" ")
    assert (origin, blank, end, dash, signer, key[0]) == (name, "", "", "—", name, 1)
    assert sha256(f"{name}\n".encode() + key).hexdigest()[:8] == key_id
    assert b64decode(signature)[:4].hex() == key_id
    checker = eddsa.new(eddsa.import_public_key(key[1:]), "rfc8032")
    checker.verify(f"{origin}\n{size}\n{root}\n".encode(), b64decode(signature)[4:])
    return int(size), b64decode(root)


def split_consistency(text):
    """The old size, the path and the note."""
    head, note = text.split("\n\n", 1)
    old, *path = head.split("\n")
    return int(old.removeprefix("old ")), [b64decode(line) for line in path], note


def proved_bodies(proof, verifier):
    """Check every event of a conversation's proof, and return its bodies by position."""
    lines, bodies = iter(proof.split(b"\n")[:-1]), {}
    size, root = open_checkpoint(json.loads(next(lines))["checkpoint"], verifier)
    for event in map(json.loads, lines):
        fields = [event.get(name, "") for name in ["previous", *FIELDS.split()]]
        leaf = sha256("\n".join(map(str, fields)).encode()).digest()
        path = list(map(bytes.fromhex, event["path"]))
        assert accepts_inclusion(leaf, event["position"] - 1, path, size, root)
        if "salt" in event:
            body = next(lines)
            assert sha256(bytes.fromhex(event["salt"]) + body).hexdigest() == event["digest"]
            bodies[event["position"]] = json.loads(body)
    return bodies
