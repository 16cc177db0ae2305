"""Which arm gets the credit, whatever the order in which the arms are printed. All are invented."""

# Each sentence reads best on one line.
# ruff: noqa: E501

import itertools
import json

import pytest

import explorer
from explorer.cli import main
from explorer.paper.forms.prefill import draft_from

HR = "0.70; 95% CI, 0.58 to 0.85"
INVERSE = "1.43; 95% CI, 1.18 to 1.72"


def favoured(candidate, better="lower"):
    """The arm that the study favours, "?" if the reader is asked, or "" if it has no name."""
    if draft_from(candidate).typed.get("order") == "":
        return "?"
    is_helped = explorer.read(explorer.confirm(candidate, better=better)).p_benefit > 0.5
    return candidate.treatment if is_helped else candidate.control


# A sentence, the figures of the arm that did better and of the other, and the good direction.
LAYOUTS = [
    ("Relapse occurred in {} of patients receiving {} and {} of patients receiving {}", "15.1%", "21.0%"),
    ("Relapse was seen in {} in the {} group, as compared with {} in the {} group", "151 (15.1%)", "210 (21.0%)"),
    ("In all, {} in the {} group and {} in the {} group had a relapse", "151 of 1000 (15.1%)", "420 of 2000 (21.0%)"),
    ("Median survival was {} with {} versus {} with {}", "20.1 months (95% CI 18.0-23.2)", "13.9 months (12.1-15.0)"),
    ("Survival at 2 years was {} with {} and {} with {}", "70.0%", "60.0%"),
    ("The rate of relapse was {} with {} and {} with {}", "2.1 per 100 person-years", "3.0 per 100 person-years"),
]  # fmt: skip


@pytest.mark.parametrize(("layout", "good", "bad"), LAYOUTS)
@pytest.mark.parametrize("other", ["tolumab", "placebo"])
def test_the_arms_own_figures_settle_it_in_either_order(layout, good, bad, other):
    labels = [f"hazard ratio, {HR}", f"hazard ratio, {INVERSE}"]
    labels += [f"hazard ratio for verizole vs. {other}, {HR}", f"HR with {other}, {INVERSE}"]
    for arms, label in itertools.product(
        itertools.permutations([(good, "verizole"), (bad, other)]), labels
    ):
        text = f"{layout.format(*arms[0], *arms[1])} ({label})."
        assert {favoured(each) for each in explorer.parse(text).candidates} == {"verizole"}, text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Relapse was similar in the tolumab and verizole groups (HR, {HR}).", "?"),
        (f"Relapse was more common with tolumab than with verizole (HR, {HR}).", "?"),
        (f"Relapse was less common with verizole than with tolumab (HR, {HR}).", "verizole"),
        (f"Survival was longer with verizole than with tolumab (HR, {HR}).", "verizole"),
        (f"Relapse was rarer with verizole than with placebo (HR, {INVERSE}).", "?"),
        (f"There were 210 relapses in the tolumab group and 151 in the verizole group (HR, {HR}).", "?"),
        (f"There were 210 relapses in the verizole group and 151 in the placebo group (HR, {HR}).", "?"),
        (f"Relapse differed in the tolumab and verizole groups (verizole vs tolumab: HR, {HR}).", "verizole"),
        (f"Relapse differed in the tolumab and verizole groups (HR, {HR}) for verizole vs tolumab.", "verizole"),
        (f"Relapse: tolumab 21.0%, verizole 15.1% (HR for verizole vs. tolumab, {HR}).", "verizole"),
        (f"Relapse was 21.0% with tolumab and 15.1% with verizole (HR for tolumab vs. verizole, {HR}).", "?"),
        (f"Relapse occurred in 21.0% and 15.1%, respectively (HR, {HR}).", "?"),
        (f"At 3 years the rates were 70% with verizole and 60% with placebo (HR, {HR}).", "verizole"),
        (f"At 3 years the rates were 60% with tolumab and 70% with verizole (HR, {HR}).", "?"),
        (f"Survival was 60% with tolumab and 68% with verizole (odds ratio for death, {HR}).", "verizole"),
        (f"Cure was 68% with verizole and 60% with placebo (odds ratio for failure, {HR}).", "verizole"),
        ("Pain was 6.9 with tolumab and 5.1 with verizole (difference, -1.8; 95% CI, -2.6 to -1.0).", "verizole"),
        ("Pain fell by 3.0 with verizole and by 1.2 with placebo (difference, 1.8; 95% CI, 1.0 to 2.6).", "?"),
        ("Clots occurred in 10.1% given tolumab and 6.9% given verizole (absolute risk reduction 3.2%, 95% CI 0.7-5.7).", "verizole"),
    ],
)  # fmt: skip
def test_words_settle_it_or_the_reader_is_asked(text, expected):
    assert favoured(explorer.parse(text).candidates[-1]) == expected


@pytest.mark.parametrize("label", ["for verizole vs. tolumab", "for verizole"])
def test_the_arms_in_a_label_are_not_its_outcome(label):
    text = f"Relapse occurred in 21.0% with tolumab and 15.1% with verizole (hazard ratio {label}, {HR})."
    [found] = explorer.parse(text).candidates
    assert (found.outcome, found.treatment, found.control) == ("relapse", "verizole", "tolumab")


def test_a_list_of_survival_rates_is_not_read_as_risks():
    text = (
        "Survival was 85% with verizole and 79% with placebo at 1 year (HR, 0.69; 95% CI, 0.55 to "
        f"0.87) and 70% and 60% at 2 years (HR, {HR})."
    )
    assert [favoured(each) for each in explorer.parse(text).candidates] == ["verizole"] * 2


def test_nobody_is_asked_about_an_estimate_of_no_effect():
    text = "Relapse was similar in the tolumab and verizole groups (HR, 1.01; 95% CI, 0.8 to 1.27)."
    assert favoured(explorer.parse(text).candidates[0]) != "?"


def test_two_doses_are_not_named_as_each_others_control():
    text = (
        "Stroke occurred in 1.7% in the tolumab group, 1.5% of those who received 10 mg and 1.1% "
        f"of those who received 20 mg (HR, {HR})."
    )
    assert explorer.parse(text).candidates[0].control == ""


def test_json_says_when_the_figures_are_the_controls(capsys):
    main(
        ["parse", f"Relapse was 15% with verizole and 21% with placebo (HR, {INVERSE}).", "--json"]
    )
    (found,) = json.loads(capsys.readouterr().out)
    assert (found["estimate"], found["treatment"], found["order"]) == (1.43, "verizole", "reversed")


def test_the_command_says_how_to_answer(tmp_path, capsys):
    text = f"Relapse was similar in the tolumab and verizole groups (HR, {HR})."
    words = ["parse", text, "--pick", "1", "--better", "lower", "-o", str(tmp_path / "s.toml")]
    assert main(words) == 2
    assert (
        "order=reversed: the hazard of relapse was 43% higher with tol" in capsys.readouterr().err
    )
    assert main([*words, "--set", "order=reversed"]) == 0
    assert "leans towards verizole" in capsys.readouterr().out
