"""A seal, kept elsewhere, exposes what a forger can hide from the log's own checks."""

from hashlib import sha256

import pytest

import turnlog
from tests.adapters.audit.tampering import cut_tail, due_hashes, forge_body, position_of
from tests.support import converse, sql


async def test_hashes_and_seals_follow_the_published_formulas(filled, target):
    hashes = due_hashes(target)
    kept = "SELECT salt, json, digest FROM turnlog_bodies JOIN turnlog_events USING (position)"
    texts = sql(target, f"{kept} WHERE json IS NOT NULL")

    assert dict(sql(target, "SELECT position, hash FROM turnlog_events")) == hashes
    assert texts and all(sha256(s + text.encode()).digest() == d for s, text, d in texts)
    digest = sha256(b"".join(hashes.values())).hexdigest()
    assert await filled.read.seal() == f"turnlog1:{len(hashes)}:{digest}"


async def test_a_seal_stays_valid_as_the_log_grows(log):
    seals = [await log.read.seal()]
    await log.create_session("s")
    for turn_id in ("t1", "t2"):
        seals.append(await log.read.seal())
        await converse(log, "s", turn_id)

    assert len(set(seals)) == 3
    for seal in seals:
        assert (await log.read.verify(seal=seal)).ok
        assert (await log.read.verify(seal=f" {seal.upper()}\n")).ok
        assert await log.read.at(int(seal.split(":")[1])).seal() == seal


async def test_only_a_seal_exposes_a_cut_tail(filled, target):
    seal, last = await filled.read.seal(), await filled.read.position()
    cut_tail(target, last - 1)
    await filled.rebuild()

    assert (await filled.read.verify()).ok
    verification = await filled.read.verify(seal=seal)
    assert (verification.ok, verification.position) == (False, last)
    assert f"the seal reaches {last}" in verification.problem


async def test_a_cut_tail_is_exposed_after_the_log_has_grown_past_it(filled, target):
    seal, last = await filled.read.seal(), await filled.read.position()
    cut_tail(target, last - 1)
    await filled.rebuild()
    await converse(filled, "s", "t3")

    assert (await filled.read.verify()).ok
    assert (await filled.read.verify(seal=seal)).position == last


async def test_only_a_seal_exposes_a_recomputed_chain(filled, target):
    position = position_of(target, "answer t1")
    seal_before, seal = await filled.read.at(position - 1).seal(), await filled.read.seal()
    forge_body(target, position, '{"role":"assistant","content":"a lie"}')

    assert (await filled.read.transcript("s"))[2]["content"] == "a lie"
    assert (await filled.read.verify()).ok
    assert (await filled.read.verify(seal=seal_before)).ok
    verification = await filled.read.verify(seal=seal)
    assert (verification.ok, verification.position) == (False, await filled.read.position())
    assert "not the one that was sealed" in verification.problem


async def test_the_seal_of_another_log_does_not_fit(log, new_target):
    async with turnlog.open(new_target()) as other:
        for each in (log, other):
            await each.create_session("s")

        assert not (await log.read.verify(seal=await other.read.seal())).ok


async def test_a_seal_that_lost_a_character_is_bad_input_not_a_finding(log):
    seal = await log.read.seal()

    for bad in (seal[:-1], "", 7):
        with pytest.raises(turnlog.InvalidInput, match="Copy it again"):
            await log.read.verify(seal=bad)
