"""A reviewer's working sheet: decisions, directions and several outcomes. All invented."""

# Each table reads best on one line.
# ruff: noqa: E501

import pytest

import explorer
from explorer import InputError, TrialSet
from explorer.cli import main
from explorer.evidence.results import Counts, Estimate
from explorer.pooling.files.arm_headings import guess_columns
from explorer.pooling.page.route import pool
from tests.pooling.test_page import paste, used
from tests.support.visitor import Visitor

MEANS = "Study|Drug N|Drug mean|Drug SD|Placebo N|Placebo mean|Placebo SD\nAsh|25|4|2|25|5|2\nElm|30|6|2.5|31|8|2.4\nOak|40|9|3|42|7|3.1"
RATIOS = "Study|HR (95% CI)\nAsh|0.8 (0.64 to 1)\nElm|0.5 (0.25 to 1)\nOak|2.5 (1.25 to 5)"
ALL = ["Ash", "Elm", "Oak"]


def beside(table, *column):
    return "\n".join(map("|".join, zip(table.splitlines(), column, strict=True)))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "sheet.csv").write_text(text.replace("|", "\t"), "utf-8")
        return path

    return save


@pytest.fixture
def trials(saved):
    def read(text, better="lower", measure=None, **answers):
        return TrialSet(saved(text), better=better, measure=measure, answers=answers).collection.trials  # fmt: skip

    return read


def names(trials):
    return [trial.name[:3] for trial in trials]


def visiting(text):
    paste(visitor := Visitor(pool), text.replace("|", "\t"))
    return visitor


def placed(note):
    """The note on Oak, in each place where a reviewer might write it."""
    yield from (beside(MEANS, heading, "", "ok", note) for heading in ("Notes", "Reviewer 2"))
    yield MEANS.replace("Oak", "Oak*") + f"\n* {note}"


@pytest.mark.parametrize(
    "note",
    [
        "Exclude - not RCT", "wrong comparator - exclude", "to be excluded", "EXCLUDE",
        "Awaiting classification", "Excluded (quasi-randomised)", "Exclude: only 8 patients",
        "Not an RCT, so exclude", "should be excluded from the meta-analysis", "Exclude-duplicate",
        "Removed from analysis", "Do not pool", "Ineligible", "Not in meta-analysis",
        "exclude as not blinded", "Children only – exclude",
    ],
)  # fmt: skip
def test_a_note_that_excludes_a_trial_leaves_it_out(trials, note):
    for text in placed(note):
        assert names(trials(text)) == ["Ash", "Elm"]


@pytest.mark.parametrize(
    "note",
    [
        "2 patients excluded", "not excluded", "Do not exclude", "Excluded patients with diabetes",
        "3 excluded after randomisation", "excluded 5 patients", "No exclusions", "None excluded",
        "Pregnant women were excluded", "Exclude in sensitivity analysis", "12% excluded",
        "MI, excluding silent ones", "Drop-outs not included", "Catheter removed at day 3",
        "Should not be excluded", "Drop in pressure", "Awaiting author reply on allocation",
    ],
)  # fmt: skip
def test_a_note_about_its_patients_keeps_a_trial(trials, note):
    for text in placed(note):
        assert names(trials(text)) == ALL


@pytest.mark.parametrize(
    "note",
    [
        "Exclude?", "maybe exclude", "consider excluding", "Not an RCT", "wrong comparator",
        "Excluded: 3 patients", "Excluded at first, now included", "Exclude if no reply",
        "Excluded diabetics", "Smokers excluded",
    ],
)  # fmt: skip
def test_a_note_that_could_mean_either_is_asked_about(trials, note):
    for text in placed(note):
        with pytest.raises(InputError, match=r"“Oak” has .* --answer include=yes or no"):
            trials(text)
        assert names(trials(text, include="yes")) == ALL
        assert names(trials(text, include="no")) == ["Ash", "Elm"]


@pytest.mark.parametrize(
    "text",
    [
        *(beside(MEANS, heading, "Y", "Y", "N") for heading in ["In meta-analysis?", "Meta-analysis", "In MA (Y/N)", "Pooled?", "Use in MA", "Incl.", "Included in quantitative synthesis", "Eligible for pooling"]),
        beside(MEANS, "in_meta_analysis", "1", "1", "0"),
        beside(MEANS, "Final decision", "Include", "Include", "Awaiting classification"),
        beside(MEANS, "In/Out", "In", "In", "Out"),
        beside(beside(MEANS, "Included in review", "Y", "Y", "Y"), "In MA", "Y", "Y", "N"),
        MEANS.replace("Oak", "Oak (exclude)"),
        MEANS.replace("Oak", "Oak - to be excluded"),
        MEANS.replace("Oak", "Studies awaiting classification\nOak"),
        MEANS.replace("Oak", "Excluded\nOak").replace("Ash", "Included studies\nAsh"),
        MEANS + "\nNote: exclude Oak",
    ],
)  # fmt: skip
def test_a_column_a_name_or_a_heading_may_exclude_a_trial(trials, text):
    assert names(trials(text)) == ["Ash", "Elm"]


@pytest.mark.parametrize(
    "column",
    [
        ("Exclusion criteria", "", "Exclude: prior stroke", "Excluded diabetics"),
        ("Blinding status", "yes", "unclear", "no"),
        ("Blinded?", "Y", "Y", "N"),
        ("Dropouts", "imputed", "imputed", "excluded"),
        ("Risk of harm", "low", "low", "high"),
        ("Direction of effect", "Favours drug", "Favours drug", "Favours placebo"),
        ("Direction", "↓", "↓", "lower"),
        ("Reverse?", "N", "", "no"),
        ("Reference group", "Placebo", "Usual care", "Control"),
        ("Reference", "J One 3:4", "J Two 5:6", "J Six 7:8"),
        ("Outcome", "Pain", "pain", ""),
    ],
)
def test_other_columns_change_nothing(trials, column):
    assert trials(beside(MEANS, *column)) == trials(MEANS)


def test_a_decision_and_a_note_that_disagree_are_asked_about(trials):
    text = beside(beside(MEANS, "Include?", "Y", "Y", "Y"), "Notes", "", "", "exclude")
    with pytest.raises(InputError, match="“Oak” has “exclude” under “Notes”"):
        trials(text)


@pytest.mark.parametrize(
    "column",
    [
        ("Direction of benefit", "Lower", "Lower", "Higher"),
        ("Direction of benefit", "↓", "↓", "↑"),
        ("Direction of improvement", "-", "-", "+"),
        ("Improvement", "decrease", "decrease", "increase"),
        ("Better", "⬇️", "⬇️", "⬆️"),
        ("Higher is better", "FALSE", "FALSE", "TRUE"),
        ("higher_is_better", "0", "0", "1"),
        ("Higher = worse (Y/N)", "Yes", "Yes", "No"),
        ("Higher score means", "worse", "worse", "better"),
        ("Direction", "↓ better", "High = bad", "↑ = good"),
        ("Scale", "A (↓ better)", "B (↓ better)", "C (↑ better)"),
    ],
)
def test_a_column_that_says_which_end_is_better_turns_a_scale_round(trials, column):
    read = trials(beside(MEANS, *column), None, "SMD")
    assert [trial.result.mean_t for trial in read] == [4, 6, -9]


@pytest.mark.parametrize(
    "column",
    [
        ("Direction", "↓", "↓", "↑"),
        ("Direction", "1", "1", "-1"),
        ("Direction", "normal", "normal", "reversed"),
        ("Scale direction", "", "", "opposite"),
        ("Reverse?", "N", "N", "Y"),
        ("Reversed", "", "", "x"),
        ("Reverse scored", "0", "0", "1"),
        ("Multiply by", "1", "1", "-1"),
        ("Higher is better", "", "", "x"),
        ("Higher score =", "more pain", "more pain", "less pain"),
    ],
)
def test_a_column_that_only_sets_a_scale_apart_is_asked_about(trials, column):
    text = beside(MEANS, *column)
    with pytest.raises(InputError, match=r"“Oak” has .* --answer scale=opposite or same"):
        trials(text)
    assert [each.result.mean_t for each in trials(text, scale="opposite")] == [4, 6, -9]
    assert [each.result.mean_t for each in trials(text, scale="same")] == [4, 6, 9]


@pytest.mark.parametrize("heading", ["Reference group", "Ref. category", "Reference"])
def test_a_reference_group_that_is_no_control_is_asked_about(trials, heading):
    text = beside(RATIOS, heading, "Placebo", "Heparin", "Drug")
    with pytest.raises(InputError, match=r"(?s)“Elm” has “Heparin”.*arms-1=.*“Oak” has “Drug”"):
        trials(text)
    read = trials(text, **{"arms-1": "same", "arms-2": "swapped"})
    assert (read[1].result.estimate, read[2].result) == (
        0.5,
        Estimate(estimate=0.4, low=0.2, high=0.8),
    )


@pytest.mark.parametrize(
    "text",
    [
        beside(MEANS, "Outcome", "Pain", "pain", "Sleep"),
        beside(MEANS, "Outcome measure", "Pain", "", "Sleep"),
        MEANS.replace("Ash", "Pain\nAsh").replace("Oak", "Sleep\nOak"),
        MEANS.replace("Ash", "Outcome:|Pain\nAsh").replace("Oak", "\nOutcome 2: Sleep\nOak"),
        "Pain\n" + MEANS.replace("Oak", "\nSleep\nOak"),
    ],
)
def test_several_outcomes_are_not_pooled_unasked(trials, saved, text):
    with pytest.raises(InputError, match=r"1, pain \(2\); 2, sleep \(1\)"):
        trials(text, measure="SMD")
    assert names(trials(text, outcome="1")) == ["Ash", "Elm"]
    sleep = TrialSet(saved(text), better="higher", outcome="Sleep").collection
    assert (names(sleep.trials), sleep.cautions[-1]) == (["Oak"], "Left out, as other outcomes: “pain”.")  # fmt: skip
    both = TrialSet(saved(text), better="lower", measure="SMD", answers={"outcome": "all"})
    assert (names(both.collection.trials), both.collection.outcome) == (ALL, "pain or sleep")
    with pytest.raises(InputError, match="in one unit"):
        trials(text, outcome="1,2")


def test_outcomes_that_cannot_be_one_are_refused_even_if_chosen(trials):
    head = "Study|Endpoint|Drug n/N|Placebo n/N\nAsh|Death|5/50|9/51\n"
    with pytest.raises(InputError, match="headed Better"):
        trials(head + "Oak|Survival|37/40|35/41", outcome="all")
    with pytest.raises(InputError, match="“Ash” has rows for several outcomes"):
        trials(head + "|Stroke|7/50|3/51", outcome="all")


def test_scales_are_compared_within_the_chosen_outcome(trials):
    text = beside(beside(MEANS, "Outcome", "Pain", "Pain", "Sleep"), "Direction", "↓", "↓", "↑")
    assert trials(text, "higher", outcome="2")[0].result.mean_t == 9


@pytest.mark.parametrize("answer", [{"outcome": "3"}, {"outcome": "1", "scale": "same"}])
def test_an_answer_to_no_question_is_refused(trials, answer):
    with pytest.raises(InputError, match=r"^answer: "):
        trials(beside(MEANS, "Outcome", "Pain", "Pain", "Sleep"), **answer)


def test_the_page_asks_for_an_outcome_and_each_has_its_own_direction():
    visitor = visiting(beside(MEANS, "Outcome", "Pain", "Pain", "Sleep"))
    assert "bayes-applet" not in visitor.markup
    [pain], [sleep] = visitor.controls("Pain"), visitor.controls("Sleep")
    visitor.set("Pain", [pain["value"]])
    visitor.set("Which is better?", "lower")
    assert used(visitor) == "Trials: Ash and Elm."
    visitor.set("Sleep", [sleep["value"]])
    assert "Is a higher or a lower outcome better?" in visitor.text
    visitor.press("They all measure the same thing")
    visitor.set("Measure", "SMD")
    visitor.set("Which is better?", "lower")
    assert used(visitor) == "Trials: Ash, Elm and Oak."


def test_the_page_asks_about_unclear_rows_before_it_pools():
    visitor = visiting(beside(beside(MEANS, "Notes", "exclude?", "", ""), "Reverse?", "", "", "Y"))
    visitor.set("Leave out")
    assert not visitor.controls("Which is better?")
    visitor.set("Yes: turn it round")
    assert "Is a higher or a lower outcome better in “Elm”?" in visitor.text
    visitor.set("Which is better?", "lower")
    assert used(visitor) == "Trials: Elm and Oak."
    assert visitor.reading.finding.likelihood.centre == pytest.approx(-2, abs=0.01)


def test_the_columns_that_played_no_part_are_named(saved, capsys):
    text = beside(beside(RATIOS, "Dose", "5", "10", "5"), "Include?", "Y", "Y", "N")
    text, said = beside(text, "Blinded?", "Y", "N", "Y"), "Columns not used: “Dose”, “Blinded?”."
    assert said in visiting(text).text
    assert said in explorer.pool(TrialSet(saved(text), better="lower")).explanation
    main(["pool", str(saved(text)), "--better", "lower"])
    assert said in capsys.readouterr().out


TWO = [
    Counts(events_t=5, n_t=50, events_c=9, n_c=51),
    Counts(events_t=3, n_t=20, events_c=6, n_c=21),
]


@pytest.mark.parametrize(
    "text",
    [
        "Study|Arm|Events|N\nAsh|Drug|5|50\nAsh|Placebo|9|51\nOak|Control|6|21\nOak|Drug|3|20",
        "Study|Year|Group|n/N\nAsh|2001|Usual care|9/51\n||Drug|5/50\nOak|2002|Drug|3/20\n||Sham|6/21",
        "study|treatment|events|total\nAsh|drug|5|50\nOak|drug|3|20\nAsh|placebo|9|51\nOak|placebo|6|21",
        "Study|Arm|Events|N\nAsh|Placebo|9|51\n|Low dose|2|24\n|High dose|3|26\nOak|Drug|3|20\n|Placebo|6|21",
        "Study|Arm|Events|Non-events\nAsh|Drug|5|45\nAsh|Placebo|9|42\nOak|Drug|3|17\nOak|Placebo|6|15",
        "Study|Arm|Events|N|Notes\nAsh|Drug|5|50|\nAsh|Placebo|9|51|\nElm|Drug|1|9|\nElm|Placebo|2|9|exclude\nOak|Drug|3|20|\nOak|Placebo|6|21|",
        "Study|Arm|Events|N|Include (Y/N)\nAsh|Drug|5|50|Y\nAsh|Placebo|9|51|\nOak|Placebo|6|21|Y\nOak|Other drug|1|9|N\nOak|Drug|3|20|Y",
        "Study|Treatment events|Treatment non-events|Control events|Control non-events\nAsh|5|45|9|42\nOak|3|17|6|15",
        "Study|Placebo event|Placebo no event|Treated event|Treated no event\nAsh|9|42|5|45\nOak|6|15|3|17",
        "Study|Aspirin events|Aspirin without event|Placebo events|Placebo without event\nAsh|5|45|9|42\nOak|3|17|6|15",
        "Study|Aspirin events|Aspirin non-events|Aspirin total|Placebo events|Placebo non-events|Placebo total\nAsh|5|45|50|9|42|51\nOak|3|17|20|6|15|21",
        "Study|Intervention|Intervention events (n)|Intervention participants|Control events (n)|Control participants|N lost\nAsh|Pill|5|50|9|51|2\nOak|Pill|3|20|6|21|0",
        "Study|Drug no. events|Drug N|Drug N randomised|Placebo no. events|Placebo N|Placebo N randomised\nAsh|5|50|55|9|51|55\nOak|3|20|25|6|21|25",
    ],
)  # fmt: skip
def test_counts_are_read_in_any_layout(trials, text):
    assert [each.result for each in trials(text)] == TWO


def test_means_and_outcomes_are_read_from_a_row_for_each_arm(trials):
    rows = "Ash|Pain|Drug|25|4 (2)\n||Placebo|25|5 (2)\n|Sleep|Drug|24|7 (1)\n||Placebo|23|6 (1)"
    text = f"Study|Outcome|Arm|N|Mean (SD)\n{rows}"
    assert trials(text, outcome="1")[0].result == trials(MEANS)[0].result
    assert trials(text, outcome="2")[0].result.n_c == 23


@pytest.mark.parametrize("rows", ["Oak|Heparin|6|21\nOak|Drug|3|20", "Oak|Drug|3|20"])
def test_a_trial_with_no_plain_control_arm_is_named(trials, rows):
    with pytest.raises(InputError, match=r"a row for each arm, and the trial at line 4 has"):
        trials(f"Study|Arm|Events|N\nAsh|Drug|5|50\nAsh|Placebo|9|51\n{rows}")


@pytest.mark.parametrize("size", ["N", "N randomised", "randomized"])
def test_the_numbers_analysed_are_offered_before_those_randomised(trials, size):
    head = "|".join(f"{arm} {size}|{arm} analysed|{arm} events" for arm in ("Intervention", "Control"))  # fmt: skip
    text = f"Study|{head}\nAsh|60|50|5|60|51|9\nOak|25|20|3|25|21|6"
    with pytest.raises(InputError, match="'n_t=Intervention analysed' --column 'events_t=Inter"):
        trials(text)
    visitor = visiting(text)
    assert "The numbers analysed are the guess" in visitor.text
    visitor.press("These are right")
    visitor.set("Which is better?", "lower")
    assert "5/50" in visitor.text.replace(" ", "").replace("of", "/")
    assert f"Columns not used: “Intervention {size}”, “Control {size}”." in visitor.text


@pytest.mark.parametrize(
    ("text", "centre"),
    [(MEANS, -1.5), (beside(MEANS, "Better", "lower", "lower", "higher"), 1.5)],
    ids=["as they stand", "restated"],
)
def test_a_prior_outlasts_a_change_of_direction(text, centre):
    visitor = visiting(text)
    visitor.set("Which is better?", "lower")
    visitor.move(prior={"family": "normal", "centre": -1.5, "information": 4}, preset="", mcid=1)
    visitor.set("Which is better?", "higher")
    settings = visitor.reading.settings
    assert (settings.prior.centre, settings.prior.information, settings.mcid) == (centre, 4, 1)
    visitor.move(mcid=2)
    visitor.set("Which is better?", "lower")
    assert (visitor.reading.settings.prior.centre, visitor.reading.settings.mcid) == (-1.5, 2)


TIMES = "Study|Time point|Drug N|Drug mean|Drug SD|Placebo N|Placebo mean|Placebo SD\nAsh|Baseline|27|9|2|27|9.1|2\n|12 weeks|25|4|2|25|5|2\nElm|Pre-test|33|8|2|33|8.2|2\nElm|8 weeks|30|6|2.5|31|8|2.4"


def test_a_trials_baseline_row_is_not_its_result(trials):
    found = trials(TIMES)

    assert [(trial.name, trial.result.mean_t) for trial in found] == [("Ash", 4), ("Elm", 6)]


def test_a_trial_with_several_times_is_asked_about_each(trials):
    text = TIMES + "\nElm|6 months|28|7|2.5|29|7.5|2.4"

    with pytest.raises(InputError, match="“Elm” has several times, of which one is “6 months”"):
        trials(text)
    found = trials(text, **{"include-1": "no", "include-2": "yes"})
    assert [trial.result.mean_t for trial in found] == [4, 7]


def test_a_baseline_with_no_later_row_is_asked_about(trials):
    with pytest.raises(InputError, match="“Oak” has “Baseline” under “Visit”"):
        trials(beside(MEANS, "Visit", "Week 4", "Week 8", "Baseline"))


def test_trials_may_differ_in_their_one_time(trials):
    assert names(trials(beside(MEANS, "Follow-up (months)", "0", "6", "12"))) == ALL


@pytest.mark.parametrize("control", ["Waitlist", "Waiting list", "TAU", "Standard of care", "Vehicle", "Care as usual"])  # fmt: skip
def test_a_row_for_each_arm_and_time_gives_the_later_comparison(trials, control):
    rows = [
        f"{name}|{arm}|{time}|{size}|{mean}|2"
        for name, size in [("Ash", 25), ("Elm", 41)]
        for time, means in [("baseline", (9, 9)), ("post", (4, 5))]
        for arm, mean in zip(("Exercise", control), means, strict=True)
    ]
    found = trials("\n".join(["Study|Group|Timepoint|n|Mean|SD", *rows]))

    assert [(trial.result.mean_t, trial.result.mean_c) for trial in found] == [(4, 5), (4, 5)]


@pytest.mark.parametrize(
    "column",
    [
        ("Notes", "", "", "6 clusters; not adjusted"),
        ("Study design", "RCT", "parallel RCT", "Cluster-randomised"),
        ("Unit of randomisation", "individual", "individual", "cluster"),
        ("Cluster RCT?", "N", "N", "Y"),
        ("Design", "RCT", "not a cluster trial", "stepped wedge"),
    ],
)
def test_raw_figures_from_clusters_are_asked_about(trials, column):
    with pytest.raises(InputError, match=r"“Oak” has the note .* design effect"):
        trials(beside(MEANS, *column))
    assert names(trials(beside(MEANS, *column), clusters="no")) == ["Ash", "Elm"]
    assert names(trials(beside(MEANS, *column), clusters="yes")) == ALL


def test_a_cluster_trials_own_estimate_and_cluster_headache_raise_no_question(trials):
    assert names(trials(beside(RATIOS, "Design", "RCT", "RCT", "cluster RCT"))) == ALL
    assert names(trials(beside(MEANS, "Notes", "", "", "cluster headache"))) == ALL


CHANGES = "Study|Drug N|Drug mean|Drug SD|Placebo N|Placebo mean|Placebo SD\nAsh|25|-4|2|25|-2|2\nElm|30|-6|2.5|31|-3|2.4\nOak|40|5|3|42|2.5|3.1"


def differences(trials):
    return [trial.result.mean_t - trial.result.mean_c for trial in trials]


@pytest.mark.parametrize("note", ["Improvement from baseline", "reported as reduction", "mean decrease in pain", "baseline minus final"])  # fmt: skip
def test_a_fall_that_is_noted_as_a_positive_amount_is_asked_about(trials, note):
    text = beside(MEANS, "Notes", "", "", note)

    with pytest.raises(InputError, match=f"“Oak” has the note “{note}”"):
        trials(text)
    assert differences(trials(text, scale="opposite")) == [-1, -2, -2]


def test_positive_means_that_run_against_the_others_falls_are_asked_about(trials):
    with pytest.raises(InputError, match="“Oak” has means above zero where others have falls"):
        trials(CHANGES)
    assert differences(trials(CHANGES, scale="opposite")) == [-2, -3, -2.5]
    assert differences(trials(CHANGES, scale="same")) == [-2, -3, 2.5]


@pytest.mark.parametrize(
    "text",
    [
        CHANGES.replace("40|5|", "40|1|"),
        beside(CHANGES, "Better", "lower", "lower", "higher"),
        beside(CHANGES.replace("40|5|3|42|2.5", "40|-5|3|42|-2.5"), "Notes", "", "", "reduction from baseline"),
        MEANS + "\nValues are improvement from baseline",
        beside(MEANS, "Notes", "", "", "dose reduction in 3 patients; 2 loss to follow-up"),
    ],
)  # fmt: skip
def test_final_scores_stated_directions_and_signed_falls_raise_no_question(trials, text):
    assert names(trials(text)) == ALL


def test_a_trials_name_may_be_spelt_two_ways_on_its_arms_rows(trials):
    found = trials("Study|Arm|Events|N\nAsh  2011|Drug|3|40\nASH 2011|Placebo|8|41\nElm|Drug|5|50\nElm|Placebo|9|52")  # fmt: skip

    assert [trial.name.split() for trial in found] == [["Ash", "2011"], ["Elm"]]


def test_unused_baseline_rows_are_named_however_many_notes_were_followed(saved):
    head, *rows = (f"{row}|" for row in TIMES.splitlines())
    noted = [f"{name}|Week 8|{50 + i}|4|0.4|{50 + i}|5|0.4|SE (table {i})" for i, name in enumerate(["Box", "Fir", "Oak", "Yew", "Bay"])]  # fmt: skip
    found = TrialSet(saved("\n".join([head + "Notes", *noted, *rows])), better="lower")

    assert "Rows from before treatment were not used: “Ash”, “Elm”." in found.collection.cautions


@pytest.mark.parametrize(
    "column",
    [
        ("Design", "RCT", "cohort", "Case-control"),
        ("Study type", "randomised", "Retrospective cohort study", "quasi-experimental"),
        ("Study design", "double-blind, parallel", "Registry", "PSM"),
        ("Randomised?", "Y", "N", "no"),
        ("NOS score", "", "7", "8"),
        ("Notes", "second cohort of the trial", "non-randomised", "observational, adjusted"),
    ],
)
def test_studies_that_were_not_randomised_give_only_a_link(saved, column):
    sheet = TrialSet(saved(beside(RATIOS, *column)), better="lower")
    finding = explorer.pool(sheet).reading.finding
    assert not finding.causal
    assert any(each.startswith("Not randomised: Elm and Oak.") for each in finding.cautions)
    assert explorer.pool(sheet, leave_out=["Elm", "Oak"]).reading.finding.causal


@pytest.mark.parametrize("heading", ["Scale", "Tool used"])
@pytest.mark.parametrize(
    "named", ["Knee score (higher = better)", "Knee score, 0-100 (100 = best)", "Knee score (0 worst)", "Knee score: higher scores are better"]
)  # fmt: skip
def test_a_direction_beside_a_scales_name_is_followed(trials, heading, named):
    found = trials(beside(MEANS, heading, "VAS", "NRS 0-10", named), measure="SMD")
    assert [trial.result.mean_t < trial.result.mean_c for trial in found] == [True] * 3


@pytest.mark.parametrize("heading", ["Scale", "Outcome measure"])
def test_instruments_that_run_opposite_ways_are_asked_about(trials, heading):
    text = beside(MEANS, heading, "VAS", "WOMAC pain", "KOOS pain")
    with pytest.raises(
        InputError, match="“Oak” has “KOOS pain”, on which higher is usually better"
    ):
        trials(text, measure="SMD", outcome="all")
    found = trials(text, measure="SMD", outcome="all", scale="opposite")
    assert [trial.result.mean_t < trial.result.mean_c for trial in found] == [True] * 3


@pytest.mark.parametrize("scales", [("VAS", "WOMAC", "Own scale"), ("EQ-VAS", "SF-36", "KOOS")])
def test_instruments_that_run_one_way_raise_no_question(trials, scales):
    assert names(trials(beside(MEANS, "Scale", *scales), measure="SMD")) == ALL


@pytest.mark.parametrize("heading", ["Comparison", "Arms", "What was compared"])
@pytest.mark.parametrize(
    "cells",
    [
        ("Surgery vs medical", "Surgery vs medical", "Medical vs surgery"),
        ("Drug A v warfarin", "Drug B versus warfarin", "Warfarin compared with drug C"),
        ("Surgery vs drugs", "Surgery vs exercise", "Rest vs. surgery (ITT)"),
        ("6 months vs 12 months", "6 months vs 12 months", "12 months vs 6 months"),
        ("Knife vs rest", "Laser vs drugs", "Sham vs needles"),
    ],
)
def test_a_comparison_that_runs_against_the_rest_is_asked_about(trials, heading, cells):
    text = beside(RATIOS, heading, *cells)
    with pytest.raises(InputError, match=r"“Oak” has .* the other way round"):
        trials(text)
    assert [trial.result.estimate for trial in trials(text, arms="swapped")] == [0.8, 0.5, 0.4]
    assert trials(text, arms="same")[2].result.estimate == 2.5


def test_comparisons_in_one_order_raise_no_question(trials):
    text = beside(RATIOS, "Comparison", "A vs placebo", "B vs usual care", "C vs placebo")
    assert names(trials(text)) == ALL


DATED = RATIOS.replace("Ash", "Ash 2010").replace("Elm", "Elm 2013").replace("Oak", "Oak 2016")


@pytest.mark.parametrize(
    "column",
    [
        ("Notes", "", "", "Long-term follow-up of Elm 2013"),
        ("Notes", "", "Same patients as Oak et al.", ""),
        ("Design", "RCT", "RCT", "Extension of the Elm trial"),
        ("Registration", "NCT00000001", "NCT00000002", "nct00000002"),
    ],
)
def test_two_reports_of_one_trial_are_asked_about(trials, column):
    text = beside(DATED, *column)
    with pytest.raises(InputError, match="“Elm 2013” has patients who may also be in “Oak 2016”"):
        trials(text)
    assert names(trials(text, **{"include-1": "no", "include-2": "yes"})) == ["Ash", "Oak"]


@pytest.mark.parametrize(
    "note", ["Follow-up of 5 years", "Follow-up of Fir 2001", "Not the same patients as Elm 2013", "Same dose as Elm 2013"]
)  # fmt: skip
def test_a_note_that_ties_no_two_rows_raises_no_question(trials, note):
    assert names(trials(beside(DATED, "Notes", "", "", note))) == ALL


@pytest.mark.parametrize(("later", "sizes"), [("Elm 2016", (50, 50)), ("Oak 2016", (500, 498))])
def test_a_later_report_is_known_by_its_sizes(saved, later, sizes):
    treated, controls = sizes
    path = saved(f"Study|Drug n/N|Placebo n/N\nAsh 2010|20/200|30/200\nElm 2013|5/{treated}|9/{controls}\n{later}|18/{treated}|24/{controls}")  # fmt: skip
    with pytest.raises(InputError, match="have arms of the same sizes"):
        TrialSet(path, better="lower").collection  # noqa: B018
    assert names(TrialSet(path, better="lower", repeats="once").collection.trials) == ["Ash", "Elm"]


def test_two_reviewers_rows_are_not_added_up(trials):
    text = "Study|Extractor|Drug n/N|Placebo n/N\nAsh|JS|20/150|30/151\nAsh|MK|20/150|30/151\nElm|JS|15/100|22/102\nElm|MK|16/100|22/102"
    with pytest.raises(InputError, match="“Elm” has extractions that differ"):
        trials(text)
    found = trials(text, **{"include-1": "no", "include-2": "yes"})
    assert [(trial.result.events_t, trial.result.n_t) for trial in found] == [(20, 150), (16, 100)]


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("Study|Crude OR (95% CI)|Adjusted OR (95% CI)\nAsh|0.5 (0.25-1)|0.8 (0.64-1)\nElm|2 (1-4)|0.6 (0.4-0.9)", {"estimate": "adjusted or", "low": "low", "high": "high"}),
        ("Study|Crude OR|Lower|Upper|Adjusted OR|Lower|Upper\nAsh|0.5|0.25|1|0.8|0.64|1\nElm|2|1|4|0.6|0.4|0.9", {"estimate": "Adjusted OR"}),
    ],
)  # fmt: skip
def test_an_estimate_keeps_the_interval_beside_it(saved, text, chosen):
    found = TrialSet(saved(text), better="lower", columns=chosen).collection.trials
    assert [(trial.result.low, trial.result.high) for trial in found] == [(0.64, 1), (0.4, 0.9)]


@pytest.mark.parametrize(
    "column",
    [
        ("Pain scale", "VAS", "NRS", "WOMAC pain"),
        ("Questionnaire used", "BDI", "BDI", "PHQ-9"),
        ("Pain", "Own 0-10", "Own 0-10", "Own 0-20"),
    ],
)
def test_different_scales_are_asked_about_under_any_heading(trials, column):
    with pytest.raises(InputError, match="Are these in one unit"):
        trials(beside(MEANS, *column))


@pytest.mark.parametrize(
    "column",
    [("RoB tool", "RoB 2", "RoB 2", "ROB1"), ("Age range", "Ages 0-10", "Ages 0-16", "Ages 1-5")],
)
def test_other_columns_name_no_scale(trials, column):
    assert names(trials(beside(MEANS, *column))) == ALL


@pytest.mark.parametrize("note", ["weight in lbs", "lbs", "In pounds, not kg", "Units: lb"])
def test_a_rows_own_unit_is_never_passed_over(trials, note):
    with pytest.raises(InputError, match=r"Oak is in (lb|pound)"):
        trials(beside(MEANS, "Notes", "", "", note))


@pytest.mark.parametrize("note", ["dose in mg", "follow-up in weeks", "converted from lbs"])
def test_the_unit_of_something_else_changes_nothing(trials, note):
    assert names(trials(beside(MEANS, "Notes", "", "", note))) == ALL


DIFFERENCES = "Study|MD (95% CI)\nAsh|3 (1 to 5)\nElm|2 (1 to 3)\nOak|4 (2 to 6)"


@pytest.mark.parametrize(
    "column",
    [
        ("Favours", "Intervention", "Intervention", "Control"),
        ("Result", "Favours drug", "favors treatment", "In favour of placebo"),
    ],
)
def test_differences_follow_the_arm_that_they_are_said_to_favour(trials, column):
    text = beside(DIFFERENCES, *column)
    with pytest.raises(InputError, match="“Oak” has figures that lean against the control"):
        trials(text)
    for better, sign in [("higher", 1), ("lower", -1)]:
        found = trials(text, better, arms="swapped")
        assert [sign * trial.result.estimate for trial in found] == [3, 2, -4]


def test_favours_that_agree_with_the_figures_raise_no_question(trials):
    found = trials(beside(RATIOS, "Favours", "Treatment", "Neither", "Control"))
    assert [trial.result.estimate for trial in found] == [0.8, 0.5, 2.5]


def test_a_note_may_say_which_sign_favours_the_treatment(trials):
    found = trials(beside(DIFFERENCES, "Notes", "", "", "positive favours intervention"))
    assert [trial.result.estimate for trial in found] == [3, 2, -4]


@pytest.mark.parametrize(
    "text",
    [
        "Study|N (I/C)|Events (I/C)\nAsh|150/148|20/30\nElm|100/102|15/22",
        "Study|N (placebo/drug)|Events (placebo/drug)\nAsh|148 / 150|30 / 20\nElm|102/100|22/15",
    ],
)
def test_a_cell_may_hold_both_arms(trials, text):
    assert trials(text)[0].result == Counts(events_t=20, n_t=150, events_c=30, n_c=148)


def test_a_first_row_that_is_mostly_words_is_no_second_heading(saved):
    text = "Study|Land|Setting|Funds|Arm 1|Arm 2|Arm 1 events|Arm 1 N|Arm 2 events|Arm 2 N\nAsh|UK|Ward|None|Aspirin|Placebo|12|100|22|98\nElm|US|Ward|None|Aspirin|Placebo|8|64|15|66"
    with pytest.raises(InputError, match="events_t=Arm 1 events'"):
        TrialSet(saved(text), better="lower").collection  # noqa: B018


@pytest.mark.parametrize(
    ("before", "units"),
    [(("Dose", "500", "1", "400"), ("mg", "g", "mg")), (("Follow-up", "12", "90", "8"), ("weeks", "days", "weeks"))],
)  # fmt: skip
def test_a_doses_or_a_follow_ups_unit_is_not_the_outcomes(trials, before, units):
    found = trials(beside(beside(MEANS, *before), "Unit", *units))
    assert [trial.result.mean_t for trial in found] == [4, 6, 9]


@pytest.mark.parametrize("heading", ["Unit", "Weight unit", "Unit of measurement", "Outcome units"])
def test_the_outcomes_unit_is_known_under_a_longer_heading(trials, heading):
    found = trials(beside(beside(MEANS, "Follow-up", "1", "2", "3"), heading, "kg", "kg", "lb"))
    assert found[2].result.mean_t == pytest.approx(9 * 0.45359237)


@pytest.mark.parametrize(
    "note",
    ["Retrospective trial registration", "Also reports an observational follow-up", "Observational extension not used"],
)  # fmt: skip
def test_a_trial_with_an_observational_part_is_still_a_trial(trials, note):
    assert all(trial.randomised for trial in trials(beside(MEANS, "Notes", "", "", note)))


@pytest.mark.parametrize("lived", ["Survived", "Survival to discharge"])
def test_deaths_and_survivors_are_told_apart_under_any_heading(trials, lived):
    text = f"Study|What was counted|Drug n/N|Placebo n/N\nAsh|Death at 28 days|12/100|22/98\nElm|{lived}|56/64|51/66"
    with pytest.raises(InputError, match="Ash counts death at 28 days"):
        trials(text, outcome="all")


@pytest.mark.parametrize(("outcome", "event"), [("Overall survival", "death"), ("PFS", "progression or death")])  # fmt: skip
def test_hazard_ratios_for_survival_are_named_for_what_they_count(saved, outcome, event):
    path = saved(beside(RATIOS, "Outcome", *[outcome] * 3))
    assert f"effect of the treatment on {event}," in str(
        explorer.pool(TrialSet(path, better="lower"))
    )
    with pytest.raises(InputError, match="counts deaths, so lower is better"):
        TrialSet(path, better="higher").collection  # noqa: B018


def test_a_note_that_may_be_about_other_figures_is_not_followed(trials):
    note = "Baseline table reports SE not SD"
    with pytest.raises(InputError, match=f"note “{note}” leaves"):
        trials(beside(MEANS, "Comments", "", "", note))


@pytest.mark.parametrize("heading", ["Notes", "Details"])
@pytest.mark.parametrize(
    "note", ["Secondary outcome QoL: higher score = better", "Also measured sleep; higher = better", "SF-36 (higher is better) at 6 months"]
)  # fmt: skip
def test_a_direction_that_may_be_another_outcomes_is_asked_about(trials, heading, note):
    text = beside(MEANS, heading, "", "", note)
    with pytest.raises(InputError, match="“Oak” has a note that higher is better, perhaps of"):
        trials(text)
    assert trials(text, scale="same")[2].result.mean_t == 9
    assert trials(text, scale="opposite")[2].result.mean_t == -9


@pytest.mark.parametrize("note", ["Higher = better", "NB: on this scale higher scores are better"])
def test_a_note_of_nothing_but_a_direction_is_followed(trials, note):
    assert trials(beside(MEANS, "Notes", "", "", note))[2].result.mean_t == -9


@pytest.mark.parametrize(
    ("headings", "guess"),
    [
        ("Study|Crude OR|Adjusted OR|Lower CI|Upper CI", {"estimate": "Adjusted OR"}),
        ("Study|N drug|N control|Age drug mean|Age control mean|SSI drug|SSI control", {"mean_t": None, "events_t": "SSI drug"}),
    ],
)  # fmt: skip
def test_guesses_pass_over_crude_estimates_and_ages(headings, guess):
    guessed = guess_columns(headings.split("|"))
    assert {field: guessed.get(field) for field in guess} == guess


OTHER_SCALE = "The SF-36 health survey, as a total (higher = better)"


@pytest.mark.parametrize("said", [OTHER_SCALE, "SF-36 (higher = better)"])
@pytest.mark.parametrize("heading", ["Secondary outcomes", "Quality score"])
def test_the_direction_of_something_else_turns_no_row(trials, heading, said):
    assert trials(beside(MEANS, heading, "", "", said))[2].result.mean_t == 9


@pytest.mark.parametrize("said", [OTHER_SCALE, "SF-36 (higher = better)"])
def test_a_direction_beside_one_of_two_scales_is_left_open(trials, said):
    text = beside(beside(MEANS, "Pain scale", *["VAS"] * 3), "QoL measure", "", "", said)
    with pytest.raises(InputError, match="“Oak” has a note that higher is better"):
        trials(text)


def test_another_drug_among_placebos_is_asked_about(trials):
    text = beside(MEANS, "Comparator", "Placebo", "Placebo", "Warfarin")
    with pytest.raises(InputError, match="“Oak” has “Warfarin” under “Comparator”"):
        trials(text)
    assert [trial.name for trial in trials(text, include="no")] == ALL[:2]
    assert len(trials(beside(MEANS, "Comparator", "Placebo", "Placebo", "Usual care"))) == 3


def test_a_note_of_another_unit_is_not_passed_over(trials):
    with pytest.raises(InputError, match="Oak is in lbs"):
        trials(beside(MEANS, "Comments", "", "", "lbs not kg"))


def test_cells_that_name_their_measure_need_no_heading(trials):
    text = "Trial|Result\nAsh|HR 0.72 (95% CI 0.55-0.94)\nElm|HR 0.81 (95% CI 0.62-1.06)"
    assert [(t.result.estimate, t.result.high) for t in trials(text)] == [
        (0.72, 0.94),
        (0.81, 1.06),
    ]


def test_what_follows_a_plus_or_minus_sign_can_be_chosen_as_the_sd(saved):
    path = saved("Study|N drug|N sham|Stay drug|Stay sham\nAsh|40|41|3.1 ± 1.8|4.3 ± 1.9\nElm|55|52|2.8 ± 2|3.7 ± 2.1")  # fmt: skip
    with pytest.raises(InputError, match="“Stay drug after ±”"):
        TrialSet(path, better="lower").collection  # noqa: B018
    named = {"n": "N {}", "mean": "Stay {} mean", "sd": "Stay {} after ±"}
    columns = {f"{f}_{mark}": h.format(arm) for f, h in named.items() for mark, arm in [("t", "drug"), ("c", "sham")]}  # fmt: skip
    assert TrialSet(path, better="lower", columns=columns).collection.trials[0].result.sd_c == 1.9


def test_the_trial_with_a_lost_decimal_point_is_named(saved):
    text = MEANS.replace("Elm|30|6|", "Elm|30|60|") + "\nYew|30|5|2|30|6|2"
    assert "those of Elm first" in str(explorer.pool(TrialSet(saved(text), better="lower")))


def test_one_of_two_hazard_ratios_side_by_side_is_chosen(saved):
    path = saved("Trial|PFS HR (95% CI)|OS HR (95% CI)\nAsh|0.5 (0.25 to 1)|0.8 (0.64 to 1)\nElm|0.4 (0.2 to 0.8)|0.9 (0.81 to 1)\nOak|0.6 (0.36 to 1)|not mature")  # fmt: skip
    with pytest.raises(InputError, match=r"several estimates.*estimate=pfs hr"):
        TrialSet(path, better="lower").collection  # noqa: B018
    pooled = TrialSet(path, better="lower", columns={"estimate": "OS HR (95% CI)"}).collection
    assert [(t.result.estimate, t.result.low) for t in pooled.trials] == [(0.8, 0.64), (0.9, 0.81)]
    assert pooled.measure == "HR"


@pytest.mark.parametrize(
    "text",
    [
        "Study|Arm|Events|N\nAsh|Placebo|9|51\n|Zorvatide 5 mg|2|49\n|CBT|3|50\nOak|Zorvatide|3|20\n|Placebo|6|21",
        "Study|Intervention|events_t|n_t|events_c|n_c\nAsh|Zorvatide 5 mg|2|49|9|51\nAsh|CBT|3|50|9|51\nOak|Zorvatide|3|20|6|21",
    ],
)
def test_another_treatments_arm_is_asked_about_before_it_is_joined(trials, text):
    with pytest.raises(InputError, match="the arm “CBT”, beside another treatment"):
        trials(text)
    assert trials(text, include="no")[0].result.n_t == 49
    assert trials(text, include="yes")[0].result.n_t == 99
    assert trials(text.replace("CBT", "High dose"))[0].result.n_t == 99


def test_doses_in_a_column_of_their_own_are_joined_against_the_usual_control(trials):
    text = "Study|Arm|Dose (mg)|Events|N\nAsh|Zorvatide|4 mg|2|49\n|Zorvatide|8 mg|3|50\n|Saline|-|9|51\n|Waiting list|-|20|48\nOak|Zorvatide|4 mg|3|20\n|Saline|-|6|21"
    assert trials(text)[0].result == Counts(events_t=5, n_t=99, events_c=9, n_c=51)


def test_a_row_that_seems_to_count_the_other_people_is_asked_about(trials):
    text = "Study|events_t|n_t|events_c|n_c\nAsh|12|110|22|108\nElm|30|245|44|250\nOak|7|60|13|62\nYew|{}|400|{}|400"
    with pytest.raises(InputError, match="may count those who did not have the event"):
        trials(text.format(360, 336))
    assert names(trials(text.format(360, 336), include="no")) == ALL
    assert len(trials(text.format(200, 220))) == 4


@pytest.mark.parametrize(
    ("first", "second", "elsewhere"),
    [("Ginger", "Lumarin", "Lumarin"), ("Diet + ginger", "Diet", "High dose"), ("Ginger", "Ginger + lumarin", "High dose")],
)  # fmt: skip
def test_only_the_treatment_that_every_trial_tests_is_pooled_unasked(trials, first, second, elsewhere):  # fmt: skip
    text = f"Study|Arm|Events|N\nAsh|{first}|2|49\n|{second}|3|50\n|Placebo|9|51\nElm|Ginger|5|70\n|{elsewhere}|2|72\n|Placebo|8|71\nOak|Ginger|3|20\n|Placebo|6|21"
    assert trials(text, include="no")[0].result.n_t == 49
