"""The report in headless Chromium, as a reader uses it."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

import turnlog
from tests.adapters.cli.running import run
from tests.adapters.cli.story import tell_mishaps, tell_story
from tests.conftest import skip_without
from tests.support import assistant, call, result, user

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MARKUP = (
    "\"'></p></title></script><script>window.ran = 1</script>"
    "<img src=missing.png onerror='window.ran = 1'><u>{{ 7 * 7 }}</u>&amp;<!--"
)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    skip_without("Chromium and Playwright", chromium and find_spec("playwright"))
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


async def tell_approvals(target):
    """One call is approved and one declined. Then the turn is edited, and makes none."""

    def calling(id, name):
        function = {"name": name, "arguments": "{}"}
        return call(id) | {"tool_calls": [{"id": id, "type": "function", "function": function}]}

    async def agent(turn):
        if turn.approvals:
            await turn.append([result("a", "sent")])
        elif "landlord" in turn.input["content"]:
            await turn.append([calling("a", "send_email"), calling("b", "pay_deposit")])
            await turn.pause()

    async def settled(session_id, turn_id):
        return [chunk async for chunk in log.read.stream(session_id, turn_id)]

    async with turnlog.open(target) as log, log.runner(agent) as runner:
        await runner.send("0f3a", "t", user("Write to the landlord"), owner="ana")
        await settled("0f3a", "t")
        await runner.answer("0f3a", "t", pause=1, approvals={"a": True, "b": False}, owner="ana")
        await settled("0f3a", "t")
        edited = await runner.retry("0f3a", "t", "77c1", message=user("Only draft it"), owner="ana")
        await settled("77c1", edited.turn_id)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    with turnlog.open_blocking(folder / "log.db") as log:
        log.create_session(MARKUP, title=f"Markup {MARKUP}", owner=MARKUP)
        use = {"type": "tool_use", "id": MARKUP, "name": MARKUP, "input": MARKUP}
        log.admit_turn(MARKUP, MARKUP, user(MARKUP))
        log.think(MARKUP, MARKUP, agent=MARKUP, toolset=MARKUP)
        log.spawn_child(MARKUP, f"child {MARKUP}", agent=MARKUP)
        log.record_request(MARKUP, [user(MARKUP)], settings={"model": MARKUP, MARKUP: MARKUP})
        replies = [assistant([use]), assistant("\x00\ud800" + "wide" * 500)]
        log.append(MARKUP, replies, notes=[{"model": MARKUP}, None])
        log.add_usage(MARKUP, MARKUP, {MARKUP: 1})
        log.cancel_turn(MARKUP, MARKUP, reason=MARKUP)
    with turnlog.open_blocking(tell_mishaps(folder / "log.db")) as log:
        log.redact("chat", log.read.entries("chat")[0].id)
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        pool.submit(asyncio.run, tell_approvals(folder / "log.db")).result()
    run("report", tell_story(folder / "log.db"), "-o", folder / "report.html")
    return (folder / "report.html").as_uri()


@pytest.fixture
def visit(browser, report):
    """Opens the report, which must then load nothing else and cause no complaint."""
    pages, requests, complaints = [], [], []

    def open_page(**options):
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(report)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert set(requests) == {report}
    assert complaints == []


def follow(page, link):
    """Click a link to a session, and return what is then on view."""
    target = link.get_attribute("href")
    link.click()
    page.wait_for_url(lambda url: url.endswith(target))
    return page.locator(".session:visible")


def words(place):
    return place.locator(".words:visible").all_inner_texts()


def open_context(turn):
    turn.get_by_text("Context at the start").click()
    turn.locator(".context .message").first.wait_for()
    return turn.locator(".context")


def test_a_reader_walks_from_the_catalog_to_a_retry_and_back(visit):
    page = visit()
    assert page.get_by_text("events verified").is_visible()
    assert page.locator(".session:visible").count() == 0

    follow(page, page.locator(".catalog tr", has_text="side").get_by_role("link"))
    assert not page.locator(".catalog").is_visible()
    tree = page.locator(".tree:visible")
    assert tree.get_by_role("link").all_inner_texts() == ["Lisbon", "ask k1", "Lisbon", "Version 2"]
    assert "regeneration of turn 2" in tree.inner_text()

    original = follow(page, tree.get_by_role("link", name="Lisbon").first)
    first, second = original.locator(".turn").all()
    assert words(first) == ["ask t1", "check the dates", "answer t1"]
    assert first.locator(".result b").inner_text() == "result of look_up"
    assert first.locator(".result p").inner_text() == "sunny"

    retry = follow(page, second.get_by_role("link", name="Version 2"))
    turn = retry.locator(".turn").last
    assert words(turn) == ["ask t2", "a better answer"]
    assert "completed" in turn.inner_text()
    assert "1,234 output tokens" in turn.inner_text()
    assert words(open_context(turn)) == ["be brief", "the summary", "ask t2"]
    assert "answer t2" not in retry.inner_text()
    assert tree.locator("[aria-current]").inner_text() == "Version 2"

    page.get_by_role("link", name="All conversations").click()
    page.locator(".catalog").wait_for()


def test_a_reader_finds_what_failed_and_what_the_model_was_sent(visit):
    page = visit()
    row = page.locator(".catalog tr", has_text="chat")
    assert row.locator("td.count").all_inner_texts()[-2:] == ["1", "2"]
    session = follow(page, row.get_by_role("link"))
    assert [" ".join(x.split()) for x in session.locator(".calls tr").all_inner_texts()] == [
        "Turn 1 failed book no rooms",
        "Turn 2 failed TimeoutError",
    ]
    first, second = session.locator(".turn").all()
    assert "redacted" in first.locator(".pill").all_inner_texts()
    assert "small-1-0302" in first.inner_text()
    assert "partial" in second.locator(".message", has_text="Let me s").inner_text()
    assert second.locator(".reason").inner_text() == "Failed: TimeoutError"

    request = first.locator(".request").last
    request.get_by_text("4 messages to small-1").click()
    request.locator(".message").first.wait_for()
    assert words(request)[-1] == "a hint"
    assert "sell rooms" in request.inner_text()
    assert "hunter2" not in page.content()


def test_stored_markup_is_shown_as_text_and_does_nothing(visit):
    page = visit()
    session = follow(page, page.locator(".catalog").get_by_role("link", name="Markup"))
    assert words(session)[:2] == [MARKUP, MARKUP]
    assert words(open_context(session)) == [MARKUP]
    assert session.locator("h1").inner_text() == f"Markup {MARKUP}"
    assert page.locator("img, u").count() == 0
    assert page.locator("script").count() == 1
    assert page.evaluate("window.ran") is None


def test_an_auditor_finds_a_conversation_by_a_word_and_sees_which_calls_ran(visit):
    page = visit()
    for word in ("pay_dep", "LANDLORD write"):
        page.get_by_role("searchbox").fill(word)
        assert page.locator(".catalog").get_by_role("link").all_inner_texts() == ["Only draft it"]
    assert "2 (1 declined)" in page.locator(".catalog").inner_text()
    follow(page, page.locator(".catalog").get_by_role("link"))
    tree = page.locator(".tree:visible")
    assert tree.locator("small").all_inner_texts() == ["original · 2 tool calls", "edit of turn 1"]
    session = follow(page, tree.get_by_role("link", name="Write to the landlord"))
    rows = [" ".join(row.split()) for row in session.locator(".calls tr").all_inner_texts()]
    assert [row.partition(",")[0] for row in rows] == [
        "Turn 1 ran send_email {} Approved by ana",
        "Turn 1 declined pay_deposit {} Declined by ana",
    ]
    assert "Paused for approval" in session.locator(".pause").inner_text()


def test_the_filter_narrows_the_catalog(visit):
    page = visit()
    page.get_by_role("searchbox").fill("OLD pl")
    assert page.locator(".catalog").get_by_role("link").all_inner_texts() == ["Old plans"]
    page.get_by_role("searchbox").fill("nowhere")
    assert page.get_by_text("No conversation matches").is_visible()


def test_nothing_runs_off_a_narrow_screen(visit):
    page = visit(viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    open_context(follow(page, page.locator(".catalog").get_by_role("link", name="Markup")))
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_transcripts_read_without_scripts(visit):
    page = visit(java_script_enabled=False)
    link = page.locator(".catalog tr", has_text="trip-2").get_by_role("link")
    assert words(follow(page, link))[-1] == "a better answer"
