from playwright.sync_api import expect

from tests.diary.test_asking import RISING
from tests.diary.test_exports import FAULTS
from tests.diary.test_possible_values import table
from tests.support.own_trial import (
    press,
    upload,
)
from tests.support.running import PHONE


def test_a_range_and_a_slip_are_answered_where_they_are_asked(page, app_url, serious_findings):
    page.goto(app_url + "trial?diary")
    upload(page, table("Energy", RISING, {0: "75", 5: "4-8", 7: "68"}))
    expect(page.get_by_label("Score for “4-8”")).to_be_visible()
    assert serious_findings(page) == []
    page.set_viewport_size(PHONE)
    expect(page.get_by_role("button", name="Leave it out")).to_be_visible()
    assert page.locator(".form").evaluate("form => form.scrollWidth <= form.clientWidth")
    press(page, "Leave it out")
    expect(page.get_by_test_id("account")).to_contain_text("48 read, 47 used")
    page.get_by_label("Higher (or yes)").click()
    press(page, "Next")
    page.get_by_label("By a pattern").click()
    press(page, "Show the answer")
    expect(page.get_by_role("alert")).to_contain_text("75 (1 Mar 2025), 68 (8 Mar 2025)")
    expect(page.get_by_test_id("verdict")).to_be_hidden()
    assert serious_findings(page) == []
    page.get_by_label("No: leave them out").click()
    expect(page.get_by_test_id("verdict")).to_be_visible()
    page.reload()
    expect(page.get_by_label("No: leave them out")).to_be_checked()
    expect(page.get_by_test_id("account")).to_contain_text("2 left out as mistakes")


def test_a_third_label_is_placed_under_several_people(page, app_url):
    page.goto(app_url + "trial?diary")
    press(page, "Several people")
    upload(page, (FAULTS / "people-washout.csv").read_text(), "Choose everyone’s table")
    page.get_by_label("Compare against").select_option("placebo")
    page.get_by_label("Lower", exact=True).click()
    page.get_by_label("“washout” (24 rows) is").select_option("Leave these out")
    expect(page.get_by_text("168 read, 144 used")).to_be_visible()
