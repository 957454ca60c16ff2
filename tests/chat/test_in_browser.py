"""The chat application in headless Chromium, against two worker processes."""

import json
import re
import subprocess

import pytest

import turnlog
from tests.adapters.report.test_in_browser import MARKUP, browser  # noqa: F401
from tests.chat.cluster import Cluster
from tests.support import assistant, user

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)

LONG = "Count to 9000"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(str(tmp_path_factory.mktemp("chat") / "chat.db")) as running:
        yield running


@pytest.fixture(scope="module")
def log(cluster):
    with turnlog.open_blocking(cluster.target, recover=False) as opened:
        yield opened
        assert opened.read.verify().ok


@pytest.fixture
def visit(browser, cluster):  # noqa: F811
    """Opens the page as a new visitor. It must raise nothing, and load from nowhere else."""
    pages, errors, requests = [], [], []

    def open_page(**options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(cluster.url)
        return page

    yield open_page
    for page in pages:
        if page.locator("#stop").is_visible():
            page.click("#stop")
            expect(page.locator("#stop")).to_be_hidden()
        page.close()
    assert errors == []
    assert [url for url in requests if not url.startswith(cluster.url)] == []


@pytest.fixture
def page(visit):
    return visit()


def say(page, text, until="completed"):
    turns = page.locator("article").count()
    page.fill("#text", text)
    page.click("#send")
    expect(page.locator("article").nth(turns)).to_have_class(until)


def start_new_chat(page):
    page.click("#new")
    expect(page.locator("#welcome")).to_be_visible()


def chat_of(page):
    return page.evaluate("location.hash").removeprefix("#").split("/")[0]


def texts(page):
    return page.locator(".message > p")


def counted_past(page, number):
    """Wait until the last reply has passed a number, and return how far it counts, unbroken."""
    reply = page.locator(".assistant > p").last
    expect(reply).to_contain_text(re.compile(rf"\b{number + 1}\b"))
    numbers = [int(word) for word in reply.text_content().split()]
    assert numbers == list(range(1, len(numbers) + 1))
    return len(numbers)


def wait_until(page, condition):
    for _ in range(1000):
        if condition():
            return
        page.wait_for_timeout(20)
    raise AssertionError("It never happened.")


def press(message, label):
    message.hover()
    message.get_by_label(label, exact=True).click()


def stored_bytes(cluster):
    """Read in another process, since closing the file here would drop this one's SQLite locks."""
    return subprocess.check_output(["cat", cluster.target, f"{cluster.target}-wal"])


def test_a_reply_is_shown_while_it_is_written(page, log):
    say(page, LONG, until="running")
    counted_past(page, counted_past(page, 1))
    assert log.read.transcript(chat_of(page)) == [user(LONG)]


def test_a_reload_resumes_on_the_other_worker_with_no_gap_or_repeat(page, cluster):
    say(page, LONG, until="running")
    seen = counted_past(page, 5)
    cluster.switch()
    page.reload()
    counted_past(page, counted_past(page, seen) + 5)
    assert b"/stream " in cluster.current.received


def test_a_broken_stream_resumes_by_its_cursor_on_the_other_worker(page, cluster):
    say(page, LONG, until="running")
    counted_past(page, 5)
    cluster.switch()
    counted_past(page, counted_past(page, 5) + 20)
    assert b"last-event-id: " in cluster.current.received.lower()


def test_stop_works_through_the_other_worker(page, cluster, log):
    say(page, LONG, until="running")
    seen = counted_past(page, 5)
    cluster.switch()
    page.click("#stop")
    expect(page.locator(".reason")).to_have_text("Partial reply. You stopped this reply.")
    assert b"/stop " in cluster.current.received
    assert counted_past(page, 5) >= seen
    wait_until(page, lambda: log.read.session(chat_of(page)).usage)  # The block has been left.
    assert log.read.session(chat_of(page)).usage["output_tokens"] >= seen


def test_a_killed_worker_leaves_a_marked_partial_reply_and_the_chat_goes_on(page, cluster):
    say(page, LONG, until="running")
    seen = counted_past(page, 5)
    cluster.current.kill()
    cluster.switch()
    expect(page.locator(".reason")).to_have_text("Partial reply. Its host was lost.")
    assert counted_past(page, 5) >= seen
    cluster.replace_other()
    say(page, "Count to 2")
    expect(texts(page).last).to_have_text("1 2")


def test_an_approval_survives_a_restart_and_runs_the_tool_once(page, cluster, log):
    say(page, "Email the team", until="waiting")
    for _ in range(2):
        cluster.switch()
        cluster.replace_other()
    page.reload()
    with page.expect_request("**/approval") as approval:
        page.get_by_role("button", name="Approve").click()
    expect(page.locator("article")).to_have_class("completed")
    assert page.request.fetch(approval.value).ok
    said = [message["content"] for message in log.read.transcript(chat_of(page))]
    assert said[2:] == ["Sent.", "Done. The email is on its way."]
    expect(texts(page)).to_have_text(said)


def test_a_declined_or_stopped_tool_call_is_not_run(page):
    say(page, "Email the team", until="waiting")
    page.get_by_role("button", name="Decline").click()
    expect(page.locator("article")).to_have_class("completed")
    say(page, "Email them again", until="waiting")
    page.click("#stop")
    expect(page.locator(".reason")).to_have_text("You stopped this reply.")
    say(page, "Count to 1")
    expect(page.locator(".tool > p")).to_have_text(["Declined."])


def test_a_double_clicked_send_calls_the_model_once(page, cluster, log):
    held = []
    page.route(
        "**/turns/*", lambda r: held.append(r) if r.request.method == "PUT" else r.fallback()
    )
    page.fill("#text", "Count to 3")
    page.dblclick("#send")
    wait_until(page, lambda: len(held) == 2)  # On a slow network, both clicks send a request.
    for route in held:
        route.continue_()
    expect(page.locator("article")).to_have_class("completed")
    cluster.switch()
    assert page.request.fetch(held[0].request).ok
    expect(texts(page)).to_have_text(["Count to 3", "1 2 3"])
    expect(page.locator(".row")).to_have_count(1)
    assert len(log.read.requests(chat_of(page))) == 1


def test_markup_stays_text(page, log):
    say(page, f"Email {MARKUP}", until="waiting")
    expect(texts(page).first).to_have_text(f"Email {MARKUP}")
    expect(page.locator("dd").last).to_have_text(f"Email {MARKUP}")
    expect(page.locator(".row a")).to_have_text(f"Email {MARKUP}"[:80])

    chat = chat_of(page)
    turn = log.read.session(chat).active_turn_id
    log.resume_turn(chat, turn)
    log.emit(chat, turn, f"\n\nevent: end\n{MARKUP}")
    page.reload()
    expect(page.locator(".typing")).to_have_text(f"event: end {MARKUP}")
    page.fill("#search", "onerror")
    expect(page.locator(".hit").first).to_contain_text("<img")
    assert page.locator("body img, body u, body script").count() == 0


def test_edit_and_regenerate_make_versions_that_the_arrows_go_through(page, cluster):
    say(page, "Count to 1")
    say(page, "Count to 2")
    page.get_by_label("Regenerate").last.click()
    expect(page.locator(".version")).to_have_text("2/2")
    cluster.switch()
    press(page.locator(".user").last, "Edit")
    page.get_by_label("Edited message").fill("Count to 3")
    page.get_by_role("button", name="Resend").click()
    expect(page.locator(".version")).to_have_text("3/3")
    expect(texts(page)).to_have_text(["Count to 1", "1", "Count to 3", "1 2 3"])
    expect(page.get_by_label("Next version")).to_be_disabled()

    page.get_by_label("Previous version").click()
    expect(page.locator(".version")).to_have_text("2/3")
    expect(texts(page)).to_have_text(["Count to 1", "1", "Count to 2", "1 2"])
    page.goto(cluster.url)
    page.locator(".row a").click()  # One row, and it leads to the version that was chosen.
    expect(page.locator(".version")).to_have_text("2/3")


def test_a_thumb_is_kept_and_can_be_changed_and_taken_back(page, log):
    say(page, "Count to 1")
    pressed = page.locator("article [aria-pressed=true]")
    for label, notes in ("Good reply", {"thumb": 1}), ("Bad reply", {"thumb": -1}):
        page.get_by_label(label).click()
        expect(pressed).to_have_attribute("title", label)
        assert log.read.entries(chat_of(page))[-1].notes == notes
    page.reload()
    pressed.click()
    expect(pressed).to_have_count(0)
    assert log.read.entries(chat_of(page))[-1].notes == {}


def test_a_pinned_chat_stays_on_top(page):
    say(page, "Count to 1")
    start_new_chat(page)
    say(page, "Count to 2")
    expect(page.locator(".row a")).to_have_text(["Count to 2", "Count to 1"])
    press(page.locator(".row").last, "Pin")
    expect(page.locator(".row a")).to_have_text(["Count to 1", "Count to 2"])
    page.reload()
    expect(page.get_by_role("region", name="Pinned").locator("a")).to_have_text(["Count to 1"])
    press(page.locator(".row").first, "Pin")
    expect(page.locator("nav h2")).to_have_text(["Recent"])


def test_the_sidebar_pages(page, log):
    say(page, "Count to 1")
    mine = log.for_owner(log.read.session(chat_of(page)).owner)
    for number in range(35):
        mine.create_session(f"paged-{number}")
    page.reload()
    expect(page.locator(".row")).to_have_count(30)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".row")).to_have_count(36)


@pytest.fixture
def long_chat(page, log):
    say(page, "Count to 1")
    said = [m for n in range(34) for m in (user(f"ask w{n}x"), assistant(f"answer {n}"))]
    log.append(chat_of(page), said, group=True)
    page.reload()
    expect(page.locator("article")).to_have_count(10)
    return [message["content"] for message in log.read.transcript(chat_of(page))]


def test_scrolling_back_loads_a_page_at_a_time_and_keeps_the_place(page, long_chat):
    expect(texts(page).last).to_be_in_viewport()
    for turns in (20, 30, 35):
        top = page.locator(f"#{page.locator('article').first.get_attribute('id')}")
        page.evaluate("document.getElementById('scroller').scrollTop = 0")
        expect(page.locator("article")).to_have_count(turns)
        expect(top).to_be_in_viewport()
    expect(texts(page)).to_have_text(long_chat)
    expect(page.locator("#earlier")).to_be_hidden()


def test_a_search_hit_opens_its_chat_at_that_message(page, long_chat):
    start_new_chat(page)
    page.fill("#search", 'w3x" OR (')
    expect(page.locator("nav")).to_have_text("Nothing found.")
    page.fill("#search", "W3X")
    page.locator(".hit").click()
    expect(page.locator(".found")).to_have_text("ask w3x")
    expect(page.locator(".found")).to_be_in_viewport()


def test_a_removed_message_is_gone_from_every_version_and_from_the_files(page, cluster):
    say(page, "Count to 1, hunter2secret")
    page.get_by_label("Regenerate").click()
    expect(page.locator(".version")).to_have_text("2/2")
    assert b"hunter2secret" in stored_bytes(cluster)
    press(page.locator(".user"), "Remove message")
    expect(texts(page)).to_have_text(["Message removed", "1"])
    expect(page.locator("body")).not_to_contain_text("hunter2secret")
    assert b"hunter2secret" not in stored_bytes(cluster)
    page.get_by_label("Previous version").click()
    expect(page.locator(".version")).to_have_text("1/2")
    say(page, "Count to 2")
    expect(texts(page)).to_have_text(["Message removed", "1", "Count to 2", "1 2"])


def test_export_and_deletion_cover_one_account_and_no_other(visit, cluster):
    mine, theirs = visit(), visit()
    say(theirs, "Count to 1, theirwords")
    say(mine, "Count to 1, myfirstwords")
    start_new_chat(mine)
    say(mine, f"{LONG}, mysecondwords", until="running")
    with mine.expect_download() as download:
        mine.get_by_text("Export my data").click()
    exported = str([json.loads(line) for line in download.value.path().read_text().splitlines()])
    assert "myfirstwords" in exported and "mysecondwords" in exported
    assert "theirwords" not in exported

    cluster.switch()
    with mine.expect_event("load"):
        mine.get_by_text("Delete my account").click()
    expect(mine.locator("nav")).to_have_text("No chats yet.")
    assert not re.search(b"my(first|second)words", stored_bytes(cluster))
    say(mine, "Count to 1")
    theirs.reload()
    expect(texts(theirs)).to_have_text(["Count to 1, theirwords", "1"])


def test_a_chat_can_be_erased_while_it_streams(page, cluster):
    say(page, f"{LONG}, doomedwords", until="running")
    press(page.locator(".row"), "Delete chat")
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator("nav")).to_have_text("No chats yet.")
    assert b"doomedwords" not in stored_bytes(cluster)


def test_a_message_that_is_refused_stays_in_the_box(page):
    page.fill("#text", "x" * 9000)
    page.click("#send")
    expect(page.get_by_role("alert")).to_contain_text("at most 8000 characters")
    expect(page.locator("#text")).to_have_value("x" * 9000)
    say(page, "Count to 1")
    expect(page.locator(".row")).to_have_count(1)


def test_it_fits_a_phone(visit):
    page = visit(viewport={"width": 340, "height": 640}, is_mobile=True, has_touch=True)
    say(page, "Email " + "wide" * 60, until="waiting")
    for each in page.locator(".message, .call, .choices button, #send").all():
        box = each.bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= 340
    expect(page.get_by_role("button", name="Approve")).to_be_in_viewport()
    expect(page.locator("#sidebar")).to_be_hidden()
    page.tap("#menu")
    page.locator(".row a").tap()
    expect(page.locator("#sidebar")).to_be_hidden()
