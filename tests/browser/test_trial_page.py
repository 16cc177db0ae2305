import json
import re

import pytest
from playwright.sync_api import expect

from explorer.diary.answers.diaries import diary
from explorer.publish import tokens
from explorer.tables.reading import LARGEST_FILE
from tests.support.own_trial import (
    DOCTOR,
    press,
    unfold,
    upload,
)
from tests.support.running import PHONE, serving

HOSTILE = "<img src=x onerror=alert(1)> sleep"
NIGHTS = [(f"{day:02}.01.2025", day // 2 % 2, day * 37 % 41) for day in range(1, 29)]


def export(nights=NIGHTS):
    rows = [f"{date};{['Nein', 'Ja '][on]};{6 + on}h {minutes}min" for date, on, minutes in nights]
    return "\n".join(["My export", "", f"Datum;Tea;{HOSTILE}", *rows])


def finish(page):
    page.get_by_label("Higher (or yes)").click()
    press(page, "Next")
    page.get_by_label("By chance").click()
    press(page, "Show the answer")


@pytest.fixture
def trial(page, app_url):
    page.goto(app_url + "trial?diary")
    return page


def test_a_file_leads_to_the_apis_answer_and_only_the_likelihood_leaves(
    trial, new_page, app_url, server, serious_findings
):
    expect(trial.get_by_text("is read on this computer")).to_be_visible()
    upload(trial, export())
    expect(trial.get_by_test_id("account")).to_contain_text("28 read, 28 used, 0 dropped")
    expect(trial.get_by_role("cell", name="397 minutes")).to_be_visible()
    expect(trial.get_by_role("img", name="night by night")).to_be_visible()
    assert serious_findings(trial) == []
    trial.get_by_label("Higher (or yes)").click()
    press(trial, "Next")
    expect(trial.get_by_label("“Nein” (14 rows) is")).to_have_value("reference")
    trial.get_by_label("By chance").click()
    assert serious_findings(trial) == []
    trial.get_by_label("The smallest change").fill("30")
    press(trial, "Show the answer")

    choices = {"condition": "tea", "reference": "nein", "better": "higher", "assignment": "random"}
    expected = diary(export(), outcome=HOSTILE, mcid=30, **choices)
    expect(trial.get_by_test_id("verdict")).to_have_text(expected.plain[0])
    unfold(trial)
    expect(trial.get_by_test_id("headline")).to_have_text(expected.headline)
    expect(trial.get_by_test_id("holds-up")).to_have_text(expected.holds_up)
    assert serious_findings(trial) == []
    assert trial.url == app_url + "trial?diary"

    trial.get_by_role("button", name="Share").click()
    with trial.expect_download() as download:
        trial.get_by_role("button", name="Save").first.click()
    saved = download.value.path().read_text()
    stored, _ = tokens.open_saved(saved.encode())
    assert "Jan" not in str(stored) + saved
    assert json.loads(saved)["with"]["choices"]["better"] == "higher"
    assert "Nein" not in server.log.read_text()

    other = new_page()
    other.goto(app_url + "trial?diary")
    other.locator(".form").get_by_text("More choices").click()
    expect(other.get_by_test_id("account")).to_have_count(0)
    upload(other, saved, "Open a saved reading")
    expect(other.get_by_text("Your saved choices are ready")).to_be_visible()
    upload(other, export([*NIGHTS, ("29.01.2025", 0, 5)]))
    expect(other.get_by_test_id("headline")).to_contain_text("threshold of 30 minutes")
    expect(other.get_by_test_id("account")).to_contain_text("29 read, 29 used")


def test_work_outlives_the_server_until_it_is_forgotten(page, faults):
    with serving() as first:
        page.goto(first.url + "trial?diary")
        upload(page, export())
        expect(page.get_by_test_id("account")).to_be_visible()
    page.get_by_label("Higher (or yes)").click()
    expect(page.get_by_text("Your work is safe in this browser")).to_be_visible()
    with serving("--port", first.url.rstrip("/").rpartition(":")[2]):
        page.reload()
        expect(page.get_by_label("Higher (or yes)")).to_be_checked()
        expect(page.get_by_test_id("account")).to_contain_text("28 used")
        press(page, "Forget my diary")
        expect(page.get_by_text("Does it help you?")).to_be_visible()
        page.reload()
        page.get_by_role("button", name="Read my diary").click()
        press(page, "2 What you measured")
        expect(page.get_by_role("alert")).to_contain_text("Choose a file")
        page.close()
    faults[:] = [fault for fault in faults if not re.search("ERR_CONNECTION", fault)]


def test_pasted_cells_with_two_people_and_a_schedule_file(trial):
    rows = [f"{day}\t{who}\t{day * 7 % 5}" for day in range(1, 15) for who in ("Ann", "Bo")]
    trial.get_by_label("Pasted cells or notes").click()
    trial.get_by_label("Paste the cells").fill("\n".join(["day\tname\tmood", *rows]))
    press(trial, "Use these cells")
    expect(trial.get_by_role("alert")).to_contain_text("several people")
    trial.get_by_label("Which name?").select_option("Bo")
    trial.get_by_label("Higher (or yes)").click()
    press(trial, "Next")
    trial.get_by_label("A column says which").click()
    trial.get_by_label("It is in another file").click()
    upload(trial, json.dumps({day: day % 2 for day in range(1, 13)}), "Schedule file")
    expect(trial.get_by_test_id("account")).to_contain_text(
        "28 read, 12 used, 16 dropped (14 left out by the filter; 2 on days whose condition"
    )
    trial.get_by_label("I chose as I went").click()
    press(trial, "Show the answer")
    press(trial, "Nothing to do with how I was or what was going on")
    expect(trial.get_by_test_id("plain-screen")).to_contain_text("not what causes what")


def test_published_evidence_and_the_readers_own_settings(trial):
    trial.get_by_role("button", name="Magnesium").click()
    unfold(trial)
    expect(trial.get_by_test_id("sources")).to_contain_text("18% of the answer comes from")
    trial.get_by_label("How much do people differ").fill("0")
    trial.keyboard.press("Enter")
    closer = diary("magnesium", people_differ=0)
    expect(trial.get_by_test_id("sources")).to_contain_text(closer.sources[1])
    expect(trial.get_by_test_id("headline")).to_have_text(closer.headline)

    press(trial, "Sceptic")
    expect(trial.get_by_label("A published study")).to_have_value("")
    trial.get_by_role("textbox", name="MCID", exact=True).fill("12")
    trial.keyboard.press("Enter")
    own = diary("magnesium", prior="sceptic", mcid=12)
    expect(trial.get_by_test_id("holds-up")).to_have_text(own.holds_up)
    # Only the server knows this sentence, so the new threshold has been kept.
    expect(trial.get_by_test_id("next-trial")).to_contain_text(own.next_trial)
    trial.reload()
    expect(trial.get_by_test_id("verdict")).to_have_text(own.plain[0])
    expect(trial.get_by_test_id("headline")).to_have_text(own.headline)


def test_a_file_past_the_limit_is_refused_and_a_large_one_arrives(trial):
    upload(trial, "1" * (LARGEST_FILE + 1))
    expect(trial.get_by_role("alert")).to_contain_text("over the 25 MB limit")
    upload(trial, "day,pain,note\n" + "".join(f"{i},{i % 5},{'x' * 2000}\n" for i in range(2000)))
    expect(trial.get_by_test_id("account")).to_contain_text("2,000 read, 2,000 used")


def test_the_browsers_back_and_forward_move_between_steps_and_tools(trial, app_url):
    upload(trial, export())
    finish(trial)
    expect(trial.get_by_test_id("verdict")).to_be_visible()
    press(trial, DOCTOR)
    expect(trial.get_by_role("button", name="Print")).to_be_visible()
    for step in ("4 The answer", "3 With and without"):
        trial.go_back()
        expect(trial.locator('[aria-current="step"]')).to_have_text(step)
    trial.go_forward()
    expect(trial.get_by_test_id("verdict")).to_be_visible()
    assert trial.evaluate("history.state") == {"place": {"/step": 4, "/further": ""}}
    assert trial.url == app_url + "trial?diary"


def test_a_phones_first_screen_has_the_plain_answer_and_the_days(new_page, app_url):
    phone = new_page(viewport=PHONE)
    phone.goto(app_url + "trial?diary")
    phone.get_by_role("button", name="Caffeine").click()
    expected = diary("caffeine")
    expect(phone.get_by_test_id("verdict")).to_have_text(expected.plain[0])
    plain = phone.get_by_test_id("plain-screen")
    for part in (plain.get_by_text(expected.averages, exact=True).first, plain.get_by_role("img")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(phone.get_by_test_id("headline")).to_be_hidden()


@pytest.mark.parametrize("route", ["trial?diary", "pool"])
def test_an_error_can_be_read_in_the_dark(new_page, app_url, serious_findings, route):
    page = new_page(color_scheme="dark")
    page.goto(app_url + route)
    upload(page, "\0", "Open a file" if route == "pool" else "Diary file")
    expect(page.locator(".error:visible")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert serious_findings(page) == []


def test_forgetting_a_diary_leaves_nothing_of_it_and_spares_other_work(page, app_url):
    page.goto(app_url + "paper")
    press(page, "Try an example")
    expect(page.locator("mark").first).to_be_visible()
    kept = page.evaluate("({ ...sessionStorage })")

    page.goto(app_url + "trial?diary")
    page.get_by_role("button", name="Caffeine").click()
    unfold(page)
    press(page, "Sceptic")
    press(page, "Forget my diary")
    expect(page.get_by_label("Diary file")).to_be_visible()
    left = page.evaluate("({ ...sessionStorage })")
    assert "velmaxaban" in str(kept) and kept.items() <= left.items()
    assert "caffeine" not in str(left)
