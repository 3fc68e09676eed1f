"""The pages, in real Chromium."""

import shutil

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.answers import ADVANCED, BEGINNER
from tests.commands import oracy_command, write_sheet
from tests.servers import serving
from tests.sounds import RATE, SAMPLE, save, silence

HOSTILE = "<img src=x onerror=alert(1)>"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser(tmp_path_factory, speech):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    microphone = save(tmp_path_factory.mktemp("microphone") / "a.wav", speech, rate=48_000)
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with sync_playwright() as playwright:
        options = [*QUIET, *fake, f"--use-file-for-fake-audio-capture={microphone}"]
        yield playwright.chromium.launch(executable_path=chromium, args=options)


@pytest.fixture
def page(browser):
    """Any script error, blocked resource or request to another site fails the test."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        own = ("file:", "data:", "blob:", "http://127.0.0.1")
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on(
            "request", lambda request: request.url.startswith(own) or faults.append(request.url)
        )
        yield page
        assert faults == []


@pytest.fixture(scope="module")
def url(scorer):
    with serving(scorer) as address:
        yield address


def assert_a_click_plays(page, word):
    page.locator(".transcript").get_by_role("button", name=word.text).click()
    audio = page.locator("audio")
    for _ in range(200):
        paused, time = audio.evaluate("audio => [audio.paused, audio.currentTime]")
        if paused and time > word.start:
            break
        page.wait_for_timeout(50)
    assert audio.evaluate("audio => audio.played.start(0)") == pytest.approx(word.start, abs=0.1)
    assert (paused, time) == (True, pytest.approx(word.end, abs=0.5))


def test_upload_listen_correct_and_download(page, url, answer, tmp_path):
    page.goto(url)
    page.get_by_label("The question").fill(f"Describe your home town. {HOSTILE}")
    upload = {"name": f"={HOSTILE}.opus", "mimeType": "audio/ogg", "buffer": SAMPLE.read_bytes()}
    page.locator("#files").set_input_files(upload)
    expect(page.locator(".score b")).to_have_text(f"{answer.score:.0f}")
    expect(page.locator(".report h1")).to_have_text(upload["name"])
    assert page.locator("img").count() == 0
    assert 2 <= page.locator(".advice [data-start]").count() <= 3
    assert_a_click_plays(page, next(word for word in answer.words if word.text == "market"))
    page.get_by_label("Correct the transcript").fill(
        answer.transcript.replace("market", "zhushchov")
    )
    page.get_by_role("button", name="Score again").click()
    expect(page.locator(".transcript .unclear")).to_have_text("zhushchov")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download spreadsheet").click()
    download.value.save_as(tmp_path / "a.xlsx")
    header, row = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert (row[0], "zhushchov" in row[header.index("transcript")]) == (upload["name"], True)


def test_a_refused_correction_loses_nothing(page, url):
    page.goto(url)
    page.locator("#files").set_input_files(SAMPLE)
    page.get_by_label("Correct the transcript").fill(ADVANCED)
    page.get_by_role("button", name="Score again").click()
    expect(page.get_by_role("alert")).to_contain_text("does not match")
    expect(page.locator(".transcript")).to_contain_text("market")
    expect(page.get_by_label("Correct the transcript")).to_have_value(ADVANCED)


def test_recording_from_the_microphone(page, url):
    page.goto(url)
    page.get_by_role("button", name="Record").click()
    page.get_by_role("button", name="Stop 0:08").click()
    expect(page.locator(".transcript")).to_contain_text("friendly")


def test_the_page_asks_for_a_token(page, scorer):
    with serving(scorer, token="a-secret-of-enough-letters") as url:
        page.goto(url)
        page.locator("#files").set_input_files(
            {"name": "a", "mimeType": "audio/wav", "buffer": b"x"}
        )
        page.get_by_label("token").fill("a-secret-of-enough-letters")
        page.get_by_role("button", name="try again").click()
        expect(page.locator(".report")).to_contain_text("not audio")


def test_a_class_report_works_from_its_folder(page, answer, speech, tmp_path):
    save(tmp_path / "short.wav", speech[: 9 * RATE])
    save(tmp_path / "silent.wav", silence(2))
    columns = {
        "id": ["../../up #1?", HOSTILE, "index", "typed", "gone"],
        "audio": [SAMPLE, "short.wav", "silent.wav", "", "gone.wav"],
        "transcript": ["", "", "", BEGINNER, ""],
    }
    oracy_command("score", write_sheet(tmp_path / "a.csv", **columns), "--report", tmp_path / "r")
    assert len(list((tmp_path / "r").rglob("*.html"))) == len(list(tmp_path.rglob("*.html"))) == 6
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "r" / "index.html").as_uri())
    expect(page.locator(".listed").first).to_contain_text("index: No words were heard")
    orders = []
    for _ in range(2):
        page.get_by_role("button", name="Score").click()
        orders.append(page.locator("tbody a").all_inner_texts())
    assert orders[0][:2] == orders[1][1::-1]
    assert {*orders[0][:2]} == {*columns["id"][:2]}
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("tbody").get_by_role("link", name="up #1?").click()
    assert_a_click_plays(page, next(word for word in answer.words if word.text == "family"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".transcript .filler").count() == 2
