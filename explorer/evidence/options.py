"""A study as the command-line options that give it."""

from explorer.evidence.results import RATIOS, Cases, Counts, Estimate, Means, Ordinal
from explorer.evidence.study import Study

# Each option, and what it gives.
LABELS = {
    "treatment": "the treatment's name",
    "control": "what it was compared with",
    "outcome": "what was measured",
    "unit": "that of a difference in means",
}
SIZES = {
    "participants": "the number of people in the study",
    "planned_effect": "the effect that the trial was planned to find",
    "example_mcid": "a threshold for readers to start from",
    "margin": "a non-inferiority trial's margin",
}
# What bears on the figures or the answer, and has no option.
UNSPELT = (
    "other_outcomes",
    "subgroups",
    "role",
    "control_risk",
    "control_rate",
    "control_mean",
    "control_median",
    "follow_up",
    "stopped_early",
)


def can_spell(study: Study) -> bool:
    """A hazard ratio's time span sets how far time gained is counted."""
    names = (*UNSPELT, "time_span") if study.measure == "HR" else UNSPELT
    return all(getattr(study, name) == Study.model_fields[name].default for name in names)


def evidence_options(study: Study) -> list[str]:
    words = ["--measure", study.measure, "--better", study.better, *_result_options(study)]
    for name in (*LABELS, *SIZES):
        value = getattr(study, name)
        if value != Study.model_fields[name].default:
            # Joined by "=", so that a label which starts with a dash stays a value.
            times = "x" if name == "margin" and study.measure in RATIOS else ""
            words.append(f"--{name.replace('_', '-')}={value}{times}")
    return words + ["--ordered"] * study.ordered + ["--not-randomised"] * (not study.randomised)


def _numbers(*numbers: float | None) -> list[str]:
    return [f"{number:.12g}" for number in numbers]


def _result_options(study: Study) -> list[str]:
    result = study.result
    if isinstance(result, Counts):
        return ["--counts", f"{result.events_t}/{result.n_t}", f"{result.events_c}/{result.n_c}"]
    if isinstance(result, Ordinal):
        counts = [",".join(map(str, arm)) for arm in (result.counts_t, result.counts_c)]
        return ["--ordinal", *counts, *(f"--level={name}" for name in result.levels)]
    if isinstance(result, Cases):
        arms = [(result.events_t, result.time_t), (result.events_c, result.time_c)]
        return ["--counts", *("/".join(_numbers(*arm)) for arm in arms)]
    if isinstance(result, Means):
        treated = _numbers(result.mean_t, result.sd_t, result.n_t)
        return ["--means", *treated, *_numbers(result.mean_c, result.sd_c, result.n_c)]
    if not isinstance(result, Estimate):
        fraction = f"{result.events}/{result.n}"
        return ["--counts", fraction, "--reference-rate", *_numbers(result.reference_rate)]
    words = ["--estimate", *_numbers(result.estimate)]
    if result.p_value is not None:
        return [*words, "--p-value", *_numbers(result.p_value)]
    if result.standard_error is not None:
        return [*words, "--standard-error", *_numbers(result.standard_error)]
    level = [] if result.level == 0.95 else ["--interval-level", *_numbers(result.level)]
    return [*words, "--interval", *_numbers(result.low, result.high), *level]
