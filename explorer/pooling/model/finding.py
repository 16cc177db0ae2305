"""A pool as the applet sees it."""

import statistics
from collections.abc import Sequence

from explorer.applet.reader.choices import threshold_size
from explorer.applet.reader.records import Finding, ForestLine, Interval
from explorer.evidence.finding import usual_question
from explorer.evidence.results import Counts
from explorer.pooling.model import words
from explorer.pooling.model.disagreement import contradiction, shares
from explorer.pooling.model.pool import Pool, PoolChoices
from explorer.pooling.model.posterior import interval_of

MOST_IN_A_FOREST = 150


def pooled_finding(pool: Pool, command: Sequence[str] = ()) -> Finding:
    """`command` holds the words that name the trials; those for the choices are added here."""
    collection, clash, causal = pool.collection, contradiction(pool), pool.bare.causal
    question = collection.question or usual_question(
        collection.treatment, collection.outcome, causal=causal
    )
    new, mcid = pool.target == "new_setting", collection.example_mcid
    about = "in a new setting" if new else "on average over the trials"
    dated = f"The collection dates from {collection.year}; later trials are not in it." * bool(
        collection.year
    )
    return Finding(
        likelihood=pool.likelihood,
        measure=collection.measure,
        better=collection.better,
        unit=collection.unit,
        example_mcid=None if mcid is None else threshold_size("example_mcid", pool.scale, mcid),
        title=collection.title,
        question=f"{question.removesuffix('?')}, {about}?",
        year=collection.year,
        population=collection.population,
        treatment=collection.treatment,
        control=collection.control,
        outcome=collection.outcome,
        time_span=collection.time_span,
        pooled=True,
        causal=causal,
        forest=_forest(pool),
        control_risk=_control_risk(pool),
        evidence_name="the pooled evidence",
        reported=_reported(pool),
        assumptions=(
            "The trials are independent, and each is read through its own likelihood. "
            + "True effects vary between settings along a normal curve. "
            * (not pool.synthesis.is_common)
            + words.tau_prior_sentence(pool)
        ),
        details=f"Trials: {words.names_text([trial.name for trial in pool.used], 40)}.",
        notes=f"{dated} {collection.notes}".strip(),
        preface=words.CONFLICT if clash else "",
        cautions=[*words.cautions(pool, clash), *collection.cautions],
        citation=collection.source.citation,
        doi=collection.source.doi,
        how_checked=collection.source.how_checked,
        command=[*command, *_options(pool.choices)] if command else [],
    )


def _forest(pool: Pool) -> list[ForestLine]:
    """Each trial by itself, or the weightiest of very many, and then what they say together."""
    share = shares(pool.synthesis, pool.open_minded.tau.median)
    used = [i for i in range(pool.trials.count) if pool.weights[i] and pool.trials.informative[i]]
    shown = sorted(sorted(used, key=lambda i: -share[i])[:MOST_IN_A_FOREST])
    lines = [
        _line(pool.collection.trials[i].name, interval_of(pool.trials.intervals[i]), share[i])
        for i in shown
    ]
    whole = "All together" if len(shown) == len(pool.used) else f"All {len(pool.used):,} together"
    lines.append(_line(whole, pool.open_minded.average.interval(), None))
    if not pool.synthesis.is_common:
        lines.append(_line("In a new setting", pool.open_minded.new_setting.interval(), None))
    return lines


def _line(name: str, effect: Interval, share: float | None) -> ForestLine:
    median, low, high = (float(f"{each:.5g}") for each in (effect.median, effect.low, effect.high))
    rounded = None if share is None else round(float(share), 4)
    return ForestLine(name=name, median=median, low=low, high=high, share=rounded)


def _control_risk(pool: Pool) -> float | None:
    """The middle trial's, as summaries of findings use. Counts are never summed across trials."""
    results = [trial.result for trial in pool.used if isinstance(trial.result, Counts)]
    if len(results) < len(pool.used):
        return None
    return statistics.median(each.events_c / each.n_c for each in results)


def _reported(pool: Pool) -> str:
    sizes = [trial.size or 0 for trial in pool.used]
    text = words.trials_text(len(sizes)) + f" of {sum(sizes):,} people" * all(sizes)
    average, new = (
        words.effect_text(pool.scale, belief.interval())
        for belief in (pool.open_minded.average, pool.open_minded.new_setting)
    )
    if pool.synthesis.is_common:
        return f"{text}. Common effect: {average}."
    return f"{text}. On average: {average}. In a new setting: {new}."


def _options(choices: PoolChoices) -> list[str]:
    options, usual = [], PoolChoices()
    if choices.heterogeneity != usual.heterogeneity:
        options += ["--heterogeneity", choices.heterogeneity]
    if choices.tau_scale is not None:
        options += ["--tau-scale", f"{choices.tau_scale:.12g}"]
    if choices.target != usual.target:
        options += ["--new-setting"]
    for trial_id, weight in choices.weights.items():
        if weight == 0:
            options += ["--leave-out", trial_id]
        elif weight < 1:
            options += ["--weight", f"{trial_id}={weight:.12g}"]
    return options
