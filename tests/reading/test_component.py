"""The Panel component and the HoloViews figures, without a browser."""

import holoviews as hv
import numpy as np
import panel as pn
import pytest
from scipy import stats

import explorer
from explorer.applet.reader.frame import information_at
from explorer.applet.words.sides import verdict_name


def test_parameters_can_be_set_and_watched():
    applet, seen = explorer.Applet("eolia", prior="sceptic"), []
    applet.param.watch(lambda event: seen.append(event.new), "answer")
    applet.param.update(prior=(0.7, 1.2), mcid="20%", certainty=0.9)
    expected = explorer.read("eolia", prior_interval=(0.7, 1.2), mcid=0.8, certainty=0.9)
    assert [each.as_dict() for each in seen] == [expected.as_dict()]
    assert (applet.prior, applet.mcid) == ((0.7, 1.2), 0.8)


def test_settings_do_not_pass_to_other_evidence_or_another_outcome():
    applet = explorer.Applet("konduri-adenosine", prior=(1, 20), mcid=7)
    applet.evidence = "clear-outcomes"
    assert applet.answer.as_dict() == explorer.read("clear-outcomes").as_dict()
    applet.prior, first = (0.8, 1.0), applet.outcome
    applet.outcome = "gout"
    assert applet.prior == "open-minded"
    applet.outcome = first
    assert applet.prior == (0.8, 1.0)


def test_a_bound_parameter_stays_bound():
    slider = pn.widgets.FloatSlider(start=1, end=30, value=5)
    applet = explorer.Applet("konduri-adenosine", mcid=slider)
    applet.prior = "sceptic"
    for slider.value in (12, 20):
        expected = explorer.read("konduri-adenosine", prior="sceptic", mcid=slider.value)
        assert applet.answer.reading.settings.mcid == expected.reading.settings.mcid


@pytest.mark.parametrize("change", [{"prior": "wizard"}, {"mcid": -1}, {"evidence": "no-such"}])
def test_a_refused_value_changes_nothing(change):
    applet = explorer.Applet("eolia", prior="sceptic")
    before = applet.param.values()
    with pytest.raises(explorer.InputError):
        applet.param.update(**change)
    assert applet.param.values() == before


def test_a_result_keeps_its_settings_and_its_kind():
    result = explorer.pool("magnesium-mi", prior="sceptic")
    assert explorer.Applet(result).answer is result
    assert '"sceptic"' in pn.panel(result).opening


def labelled(figure, label):
    return next(layer for layer in figure if layer.label == label)


def test_the_curves_are_the_published_normals():
    result = explorer.read("konduri-adenosine", prior_interval=(-11.11, 25.11), mcid=10)
    for label, mean, sd in [("You, before", 7, 9.24), ("You, after", 13.15, 5.73)]:
        curve = labelled(result.plot_curves(), label)
        expected = stats.norm(mean, sd).pdf(curve["effect"])
        assert curve["density"][1:-1] == pytest.approx(expected[1:-1], abs=3e-4)


def test_each_region_of_the_map_holds_priors_that_give_its_verdict():
    result = explorer.read("eolia", mcid=0.9)
    regions = [layer for layer in result.plot_priors() if isinstance(layer, hv.Rectangles)]
    assert len(regions) > 3
    for region in regions:
        left, bottom, right, top = max(region.array(), key=lambda box: box[2] / box[0])
        information = information_at(result.reading.family, (bottom + top) / 2)
        ends = np.sqrt(left * right) * np.exp(np.array([-1.96, 1.96]) / np.sqrt(information))
        there = explorer.read("eolia", mcid=0.9, prior_interval=tuple(map(float, ends)))
        assert verdict_name(result.reading.finding, there.verdict) == region.label


def test_the_forest_shows_the_pools_own_trials():
    result = explorer.pool("streptokinase-mi")
    points = result.plot_forest().get("Points.I")
    drawn = dict(zip(points["name"], points["effect"], strict=True))
    for trial in result.trials():
        assert drawn[trial["name"]] == pytest.approx(trial["own"]["median"], rel=1e-3)
    with pytest.raises(explorer.InputError, match="pooled"):
        explorer.read("eolia").plot_forest()


def test_a_diary_plots_every_day_that_it_used():
    result = explorer.diary("magnesium")
    days = result.as_dict()["days"]
    assert len(labelled(result.plot_days(), "with it")) == days["treated"]
    assert len(labelled(result.plot_days(), "without it")) == days["reference"]
