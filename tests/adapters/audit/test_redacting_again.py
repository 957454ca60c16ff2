"""A replacement that still says too much can be redacted in its turn."""

from tests.domain.providers import PROVIDERS
from tests.support import user
from turnlog.domain.dialects import redacted


async def test_a_replacement_gives_way_to_the_marker(log):
    await log.create_session("s")
    await log.append("s", [user("Password swordfish, PIN 1234")])
    [entry] = await log.read.entries("s")
    await log.redact("s", entry.id, replacement=user("Password removed, PIN 1234"))

    assert (await log.redact("s", entry.id)).created
    assert not (await log.redact("s", entry.id)).created

    assert await log.read.transcript("s") == [user("[redacted]")]
    assert "PIN" not in str([event.body for event in await log.read.events(bodies=True)])


def test_a_marker_is_its_own_marker_so_that_a_repeat_changes_nothing():
    for provider in PROVIDERS.values():
        for message in (provider.reply("secret"), *provider.results("a")):
            assert redacted(redacted(message)) == redacted(message)
