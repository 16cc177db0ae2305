import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from explorer.evidence.study import read_study_file
from explorer.resources import asset
from explorer.tables.reading import LARGEST_FILE
from tests.support.running import PHONE, serving
from tests.support.typed_tables import UNNAMED_ARMS, paper_with

RECORD = Path(__file__).parents[1] / "data/invented_registry_record.json"


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def choose(page, label, option):
    options = page.get_by_label(label, exact=True).locator("option").filter(has_text=option)
    page.get_by_label(label, exact=True).select_option(label=options.inner_text())


def better(page, direction):
    page.get_by_role("radio", name=f"{direction} is better").check()


def paste(page, app_url, text):
    page.goto(app_url + "paper")
    field(page, "Abstract").fill(text)


def tick(page, words):
    return page.get_by_role("checkbox", name=words).first


def use(page, words=""):
    """Goes on with only the first result whose figures hold these words."""
    tick(page, words).wait_for()
    for box in page.get_by_role("checkbox").all():
        box.uncheck()
    tick(page, words).check()
    press(page, "Check th")
    page.get_by_role("heading", name="Check this result").wait_for()


def upload(page, files):
    page.get_by_label("Open a file").set_input_files(files)


def test_from_paste_to_handout(page, app_url, serious_findings):
    paste(page, app_url, asset("paper/example.txt"))
    expect(page.locator("mark").first).to_have_text(
        "hazard ratio, 0.74; 95% confidence interval [CI], 0.61 to 0.90"
    )
    assert serious_findings(page) == []

    use(page, "Hazard ratio")
    expect(field(page, "Treatment")).to_have_value("velmaxaban")
    press(page, "See what it means")
    expect(page.get_by_role("alert").first).to_contain_text("Say which direction is better")
    better(page, "Lower")
    expect(page.get_by_text("As entered")).to_contain_text("26% lower with velmaxaban")
    assert serious_findings(page) == []

    press(page, "See what it means")
    expect(page.get_by_test_id("headline")).to_contain_text("benefit from velmaxaban")
    press(page, "Share")
    with page.expect_popup() as opened:
        press(page, "Print")
    expect(opened.value.locator("body")).to_contain_text("Hazard ratio 0.74")
    expect(opened.value.locator("body")).to_contain_text("recurrent stroke")


def test_a_misprint_is_stopped_at_its_field_and_edits_survive_going_back(page, app_url):
    paste(page, app_url, "Uptake was higher after the call (RR 1.12, 95% CI 1.25–1.90).")
    use(page)
    expect(field(page, "Estimate")).to_have_attribute("aria-invalid", "true")

    field(page, "Estimate").fill("1.54")
    better(page, "Higher")
    expect(page.get_by_text("As entered")).to_contain_text("leans towards the treatment")
    press(page, "Back")
    use(page)
    expect(field(page, "Estimate")).to_have_value("1.54")

    press(page, "No, it was the other way round")
    expect(page.get_by_text("As entered")).to_contain_text("leans towards the control")


def test_a_new_result_does_not_inherit_the_last_ones_direction(page, app_url):
    paste(page, app_url, asset("paper/example.txt"))
    use(page, "Hazard ratio")
    better(page, "Lower")
    expect(page.get_by_text("As entered")).to_be_visible()
    press(page, "Back")
    use(page, "48 of")

    expect(field(page, "Treatment: events")).to_have_value("48")
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    press(page, "Swap the arms")
    expect(field(page, "Treatment")).to_have_value("placebo")
    expect(field(page, "Treatment: events")).to_have_value("29")


def test_several_results_are_named_and_arrive_as_one_trial(
    page, app_url, serious_findings, tmp_path
):
    paste(page, app_url, asset("paper/example.txt"))
    tick(page, "48 of").check()
    press(page, "Check these 2 results")
    page.get_by_role("radio", name="Lower is better").first.check()
    page.get_by_role("radio", name="Higher is better").last.check()
    page.get_by_label("Its role").last.select_option("A harm")
    expect(page.get_by_role("alert").first).to_contain_text("less is better")
    assert serious_findings(page) == []

    page.get_by_role("radio", name="Lower is better").last.check()
    field(page, "Outcome").last.fill("a bad bleed")
    press(page, "See what it means")
    expect(page.get_by_role("row")).to_have_count(3)
    expect(page.get_by_test_id("plain")).to_contain_text("a bad bleed")
    with page.expect_download() as download:
        press(page, "Save as a study file")
    download.value.save_as(saved := tmp_path / "mine.toml")
    roles = [(each.name, each.role) for each in read_study_file(saved).outcomes]
    assert roles == [("recurrent stroke", "primary"), ("a bad bleed", "harm")]


def test_typed_figures_save_as_a_study_file_that_opens_again(page, new_page, app_url, tmp_path):
    page.goto(app_url + "paper")
    press(page, "Type the figures")
    choose(page, "The paper gives", "Vaccine efficacy")
    typed = {"Efficacy or reduction (%)": "72", "Lower limit": "55", "Upper limit": "82,6"}
    for label, text in (typed | {"Treatment": "the vaccine"}).items():
        field(page, label).fill(text)
    better(page, "Lower")
    expect(page.get_by_text("As entered")).to_contain_text("72% lower with the vaccine")
    expect(page.get_by_text("95% is assumed").first).to_be_visible()
    press(page, "See what it means")
    with page.expect_download() as download:
        press(page, "Save as a study file")
    download.value.save_as(saved := tmp_path / "mine.toml")
    assert read_study_file(saved).result.low == 0.174

    page = new_page()
    page.goto(app_url + "paper")
    upload(page, saved)
    expect(page.get_by_test_id("headline")).to_contain_text("the vaccine")
    press(page, "Edit the results")
    expect(field(page, "Estimate")).to_have_value("0.28")


def test_a_registry_record_lists_outcomes_and_harms_on_a_phone(new_page, app_url):
    page = new_page(viewport=PHONE)
    page.goto(app_url + "paper")
    upload(page, RECORD)
    expect(page.get_by_text("1 passed over")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    use(page, "9 of 198")
    expect(page.get_by_role("heading", name="Check this result")).to_be_in_viewport()
    better(page, "Lower")
    press(page, "See what it means")
    expect(page.get_by_test_id("headline")).to_be_in_viewport()


def test_nothing_usable_says_what_is_missing_and_markup_stays_text(page, app_url):
    paste(page, app_url, "Itching improved more with the cream (P = 0.03).")
    expect(page.get_by_text("A P value alone")).to_be_visible()

    field(page, "Abstract").fill("It took 84 ± 19 min <img src=x> and 71 ± 16 min without.")
    expect(page.locator("mark")).to_contain_text("<img src=x>")
    use(page)
    better(page, "Lower")
    press(page, "See what it means")
    expect(page.get_by_role("alert").first).to_contain_text("SD or SE needs an answer")

    press(page, "Back")
    upload(page, {"name": "paper.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7"})
    expect(page.get_by_role("alert").first).to_contain_text("damaged or incomplete")


def test_pasted_text_survives_a_reload(page, app_url):
    text = "Stroke was rarer (hazard ratio, 0.74; 95% CI, 0.61 to 0.90)."
    paste(page, app_url, text)
    expect(page.locator("mark")).to_have_count(1)

    page.reload()
    expect(field(page, "Abstract")).to_have_value(text)
    expect(page.locator("mark")).to_have_count(1)

    field(page, "Abstract").fill("")
    expect(page.locator("mark")).to_have_count(0)
    page.wait_for_function("!Object.values(sessionStorage).join().includes('Stroke')")


def test_a_half_filled_form_and_a_confirmed_paper_survive_a_reload(page, app_url):
    paste(page, app_url, asset("paper/example.txt"))
    use(page, "Hazard ratio")
    field(page, "Outcome").fill("another stroke")
    better(page, "Lower")
    expect(page.get_by_text("As entered")).to_contain_text("another stroke")

    page.reload()
    expect(field(page, "Outcome")).to_have_value("another stroke")
    expect(page.locator("mark")).to_contain_text("0.74")
    press(page, "See what it means")
    field(page, "MCID").fill("0.8")
    press(page, "Sceptic")
    answer = page.get_by_test_id("headline").inner_text()
    assert "20% lower" in answer

    page.reload()
    expect(page.get_by_test_id("headline")).to_have_text(answer)
    press(page, "Pick other results")
    expect(tick(page, "48 of")).to_be_visible()


def test_a_sign_in_doubt_is_asked_about_in_the_papers_own_terms(page, app_url):
    text = "Pain improved more with tai chi than with usual care (MD 1.8, 95% CI 1.0 to 2.6)."
    paste(page, app_url, text)
    use(page)
    better(page, "Lower")
    press(page, "See what it means")
    expect(page.get_by_role("alert").first).to_contain_text("Which way round needs an answer")
    page.get_by_role("radio", name="lower with tai chi than with usual care").check()
    press(page, "See what it means")
    expect(page.get_by_test_id("headline")).to_contain_text("benefit from tai chi")


def test_a_non_inferiority_trial_leads_with_its_margin(page, app_url):
    paste(
        page,
        app_url,
        "The noninferiority margin was 10 percentage points. The primary outcome was cure. "
        "Cure occurred in 83.1% of the 7-day group and 86.0% of the 14-day group "
        "(difference, -2.9 percentage points; 95% CI, -8.7 to 2.9).",
    )
    use(page)
    better(page, "Higher")
    press(page, "See what it means")
    expect(page.locator(".exact p").first).to_contain_text("which meets the 95% you require")


def test_the_browsers_back_and_forward_move_between_steps(page, app_url):
    paste(page, app_url, asset("paper/example.txt"))
    use(page, "Hazard ratio")
    better(page, "Lower")
    press(page, "See what it means")
    expect(page.get_by_test_id("headline")).to_be_visible()
    for move, shown in [
        (page.go_back, field(page, "Outcome")),
        (page.go_back, field(page, "Abstract")),
        (page.go_forward, field(page, "Outcome")),
        (page.go_forward, page.get_by_test_id("headline")),
    ]:
        move()
        expect(shown).to_be_visible()


def test_a_file_past_the_limit_is_refused_and_the_text_stays(page, app_url):
    paste(page, app_url, "Stroke was rarer (hazard ratio, 0.74; 95% CI, 0.61 to 0.90).")
    upload(
        page, {"name": "big.json", "mimeType": "text/plain", "buffer": b" " * (LARGEST_FILE + 9)}
    )
    expect(page.get_by_role("alert").first).to_contain_text("25 MB")
    expect(field(page, "Abstract")).not_to_be_empty()


def test_renaming_the_outcome_keeps_the_readers_threshold(page, app_url):
    paste(page, app_url, "It was commoner with the drug (hazard ratio 1.33, 95% CI 1.03-1.72).")
    use(page, "Hazard ratio")
    better(page, "Lower")
    expect(page.get_by_text("so that the answer can use your words")).to_be_visible()
    press(page, "See what it means")
    field(page, "MCID").fill("1.2")
    page.keyboard.press("Enter")
    press(page, "Edit the results")
    field(page, "Outcome").fill("death")
    press(page, "See what it means")
    expect(page.get_by_text("Best estimate for death")).to_be_visible()
    expect(page.get_by_test_id("headline")).to_contain_text("your threshold of 20% higher hazard")


def test_a_comparator_printed_first_does_not_get_the_credit(page, app_url):
    paste(
        page,
        app_url,
        "Relapse occurred in 21.0% of patients receiving tolumab and 15.1% of patients receiving "
        "verizole (hazard ratio for verizole vs. tolumab, 0.70; 95% CI, 0.58 to 0.85).",
    )
    use(page)
    better(page, "Lower")
    press(page, "See what it means")
    expect(page.get_by_test_id("headline")).to_contain_text("benefit from verizole")


def test_a_margin_in_per_cent_beside_counts_is_read_back_in_points(page, app_url):
    paste(page, app_url, "Failure occurred in 60/300 with tablets vs 36/300 with drips.")
    use(page)
    better(page, "Lower")
    expect(page.locator(".read-back.stack")).to_be_visible()
    page.get_by_text("More about this result").click()
    field(page, "Non-inferiority margin").fill("10%")
    expect(page.locator(".read-back.stack")).to_contain_text(
        "margin is 10 percentage points higher"
    )
    expect(page.get_by_text("the counts are read as a risk difference")).to_be_visible()
    press(page, "See what it means")
    expect(page.locator(".exact p").first).to_contain_text("76%")


def test_from_words_to_a_whole_trial_with_no_request_but_those_pressed_for(
    page, app_url, services, serious_findings
):
    paste(page, app_url, "velmaxaban")
    press(page, "Search Europe PMC")
    expect(page.get_by_text("Retracted")).to_be_visible()
    assert serious_findings(page) == []
    press(page, "Get it from Europe PMC")
    expect(page.get_by_text("The main outcome and 1 harm")).to_be_visible()
    page.reload()
    expect(tick(page, "Major bleeding")).to_be_checked()
    press(page, "Check these 2")
    page.get_by_role("radio", name="Lower is better").first.check()
    press(page, "See what it means")
    expect(page.get_by_test_id("plain")).to_contain_text("major bleeding")
    assert len(services.asked) == 3


def test_an_unanswered_question_comes_into_view_with_its_message(page, app_url, services):
    page.set_viewport_size({"width": 390, "height": 600})
    paste(page, app_url, "PMC456")
    press(page, "Get it from Europe PMC")
    press(page, "Check these 2")
    expect(page.get_by_role("button", name="See what it means")).to_be_in_viewport()
    page.get_by_text("It is not medical advice").scroll_into_view_if_needed()
    press(page, "See what it means")
    expect(page.get_by_text("Say which direction")).to_be_in_viewport()
    expect(page.get_by_role("radio", name="Lower is better").first).to_be_in_viewport()


def test_an_offline_server_has_no_look_up(page):
    with serving("--offline") as server:
        paste(page, server.url, "NCT00000000")
        expect(page.get_by_text("This server looks nothing up")).to_be_visible()
        expect(page.get_by_role("button", name="Get it")).to_have_count(0)
        page.goto("about:blank")


COPIED_TABLE = """<table><caption>Table 2. Outcomes of an invented trial</caption>
<tr><th rowspan=2>Outcome<th colspan=2>Zorvatide<br>(n = 24)<th colspan=2>Placebo<br>(n = 25)
<tr><th>Baseline<th>Week 8<th>Baseline<th>Week 8
<tr><td>Glucose<sup>a</sup><td>93.0 (7.7)<td>88.1<sup>2</sup> (7.1)<td>92.1 (8.1)<td>95.3 (9.0)
</table><p><sup>a</sup>Mean (SD).</p>"""


@pytest.mark.parametrize("place", ["paper", ""])
def test_a_table_copied_from_a_web_page_keeps_its_spans_and_marks(page, app_url, place):
    page.set_content(COPIED_TABLE)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    page.goto(app_url + place)
    (field(page, "Abstract") if place else page.get_by_role("searchbox")).focus()
    page.keyboard.press("ControlOrMeta+v")
    expect(tick(page, "Glucose")).to_have_accessible_name(re.compile(r"week 8.*88\.1.*95\.3"))


def test_a_cohort_study_is_a_link_until_the_reader_says_otherwise(page, app_url):
    paste(
        page,
        app_url,
        "In this invented cohort study, velmastat was associated with a lower risk of dementia "
        "(adjusted hazard ratio 0.62; 95% CI 0.50 to 0.77).",
    )
    use(page)
    expect(page.get_by_label("Groups picked by chance")).to_have_value("no")
    better(page, "Lower")
    press(page, "See what it means")
    expect(page.get_by_text("This can show a link, but not what").first).to_be_visible()
    page.go_back()
    choose(page, "Groups picked by chance", "Yes")
    press(page, "See what it means")
    expect(page.get_by_text("would almost certainly lower the chance").first).to_be_visible()
    expect(page.get_by_text("does not show that these groups")).to_have_count(0)


def test_a_result_is_picked_from_its_table_on_a_phone(page, app_url, serious_findings):
    page.set_viewport_size(PHONE)
    paste(page, app_url, paper_with([each.split("|") for each in UNNAMED_ARMS], "Grip"))
    for figure in ("12.4 ± 6.5", "9.2 ± 6.9"):
        press(page, figure)
    expect(tick(page, "Mean 12.4 against mean 9.2")).to_be_checked()
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.reload()
    press(page, "Check this result")
    expect(field(page, "Control: mean")).to_have_value("9.2")
