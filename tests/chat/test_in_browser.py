"""The chat application in headless Chromium, against two worker processes."""

import os
import re
import subprocess
from zipfile import ZipFile

import pytest

import turnlog
from tests.adapters.report.test_in_browser import MARKUP, browser  # noqa: F401
from tests.chat.cluster import PROJECT, Cluster
from tests.conftest import skip_without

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
        pages.append(page := browser.new_context(**options).new_page())
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(cluster.url)
        return page

    yield open_page
    for page in pages:
        if page.locator("#stop").is_visible():
            page.locator("#stop").dispatch_event("click")
            expect(page.locator("#stop")).to_be_hidden()
        page.context.close()
    assert errors == []
    assert [url for url in requests if not url.startswith(cluster.url)] == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def send(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".message.user").last).to_contain_text(text)


def converse(page, text):
    replies = button(page, "Regenerate").count()
    send(page, text)
    expect(button(page, "Regenerate")).to_have_count(replies + 1)


def chat_of(page):
    return page.url.partition("#")[2]


def second_window(page):
    other = page.context.new_page()
    other.on("dialog", lambda dialog: dialog.accept())
    other.goto(page.url)
    return other


def test_a_reply_goes_on_through_a_reload_and_another_worker_and_can_be_stopped(
    visit, cluster, log
):
    page = visit()
    send(page, LONG)
    expect(page.locator(".typing")).to_contain_text("1 2 3")
    page.reload()
    expect(page.locator(".typing")).to_contain_text(" 30 ")
    cluster.switch()
    expect(page.locator(".typing")).to_contain_text(" 200 ")
    shown = page.locator(".typing").inner_text().split()[:200]
    button(page, "Stop").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    assert shown == [str(n) for n in range(1, 201)]
    assert log.read.transcript(chat_of(page))[-1]["content"].split()[:200] == shown


def test_a_killed_workers_reply_keeps_its_text_and_says_so_in_plain_words(visit, cluster):
    page = visit()
    send(page, LONG)
    expect(page.locator(".typing")).to_contain_text("1 2 3")
    cluster.switch()
    cluster.replace_other()
    expect(page.locator(".assistant")).to_contain_text("The reply could not be finished.")
    expect(page.locator(".assistant")).to_contain_text("1 2 3")


def test_two_windows_agree(visit):
    page = visit()
    converse(page, "Count to 2")
    other = second_window(page)
    send(other, LONG)
    button(page, "Stop").click()
    expect(other.get_by_text("Stopped.")).to_be_visible()
    send(page, "Email Ana")
    button(other, "Approve").click()
    expect(page.get_by_text("The email is on its way.")).to_be_visible()
    button(page, "Remove").first.click()
    expect(other.locator(".message.user").first).to_have_text("This message was removed.")
    page.locator(".row").hover()
    button(page, "Delete").click()
    expect(other.locator(".message, .row")).to_have_count(0)


def test_a_double_click_on_approve_is_one_action(visit, log):
    page = visit()
    send(page, "Email Ana")
    button(page, "Approve").click()
    page.evaluate("document.querySelector('[title=Regenerate], .choices button')?.click()")
    expect(page.get_by_text("The email is on its way.")).to_be_visible()
    assert len(log.read.family(chat_of(page))) == 1


def test_a_declined_call_says_so(visit):
    page = visit()
    send(page, "Email Ana")
    button(page, "Decline").click()
    expect(page.locator(".assistant")).to_contain_text(re.compile("Declined.*I sent nothing"))


def test_a_draft_survives_a_reload_and_stays_with_its_chat(visit):
    page = visit()
    converse(page, "Count to 2")
    box = page.get_by_label("Message", exact=True)
    with page.expect_response(lambda r: "Half" in (r.request.post_data or "")):
        box.fill("Half a thought")
    page.reload()
    expect(box).to_have_value("Half a thought")
    page.get_by_role("link", name="New chat").click()
    expect(box).to_have_value("")
    page.get_by_role("link", name="Count to 2").click()
    expect(box).to_have_value("Half a thought")


def test_an_edit_outlasts_a_thumb_and_makes_a_version(visit):
    page = visit()
    converse(page, "Count to 2")
    button(page, "Edit").click()
    page.get_by_label("Edited message").fill("   ")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_have_text("Write a message first.")
    page.get_by_label("Edited message").fill("Count to 3")
    button(page, "Good reply").click()
    expect(button(page, "Good reply")).to_have_attribute("aria-pressed", "true")
    button(page, "Save").click()
    expect(page.locator(".assistant")).to_contain_text("1 2 32/2")
    button(page, "Previous version").click()
    expect(page.locator(".message.user")).to_have_text("Count to 2")


def test_search_finds_as_one_types_and_markup_stays_text(visit):
    page = visit()
    converse(page, f"Count to 1 in Lisbon {MARKUP}")
    page.get_by_label("Search").press_sequentially("Lisb")
    expect(page.locator(".hit")).to_contain_text("Count to 1 in Lisbon")
    expect(page.locator("main img, nav img, main script")).to_have_count(0)


def test_the_account_can_be_exported_and_erased_from_another_window(visit):
    page = visit()
    converse(page, "Count to 2")
    with page.expect_download() as download:
        button(page, "Export my data").click()
    assert download.value.suggested_filename == "chats.zip"
    assert b">Count to 2</a>" in ZipFile(download.value.path()).read("index.html")
    button(second_window(page), "Delete my account").click()
    expect(page.locator(".message, .row")).to_have_count(0)


def test_an_error_is_seen_at_phone_width(visit):
    page = visit(viewport={"width": 380, "height": 700})
    button(page, "Show chats").click()
    page.wait_for_load_state("load")
    expect(button(page, "Export my data")).to_be_in_viewport(ratio=1)
    page.context.clear_cookies()
    button(page, "Export my data").click()
    expect(page.get_by_role("alert")).to_have_text("Sign in first.")
    expect(page.locator("aside")).to_be_hidden()


def test_the_react_example_chats_on_the_stock_hook(visit, cluster):
    packages, example = PROJECT / "tests/clients/node_modules", PROJECT / "docs/examples/react"
    skip_without("node and its packages", packages.exists())
    build = [packages / ".bin/esbuild", example / "chat.jsx", "--bundle", "--jsx=automatic"]
    script = subprocess.check_output(build, env=os.environ | {"NODE_PATH": str(packages)})
    page = visit()
    page.route("**/react/", lambda route: route.fulfill(path=example / "index.html"))
    page.route("**/react/chat.js", lambda route: route.fulfill(body=script))
    page.goto(f"{cluster.url}react/")
    send_in_react = page.get_by_label("Message")
    for text in ("Email Ana", LONG):
        send_in_react.fill(text)
        page.keyboard.press("Enter")
        if text != LONG:
            button(page, "Approve").click()
            expect(page.get_by_text("The email is on its way.")).to_be_visible()
    expect(page.locator(".assistant").last).to_contain_text("1 2 3")
    page.reload()
    expect(page.locator(".assistant").last).to_contain_text(re.compile("^1 2 3 .* 60 "))
    button(page, "Stop").click()
