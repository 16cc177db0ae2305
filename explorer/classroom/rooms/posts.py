"""What browsers and scripts send: a participant's prior, or a room's evidence."""

import itertools
import json
from dataclasses import asdict, replace
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from explorer.applet.reader import choices
from explorer.applet.reader.outcomes import Appraisal, led_by
from explorer.applet.reader.reading import Reader
from explorer.applet.reader.records import Finding, Prior
from explorer.applet.view.sealing import sealed
from explorer.applet.view.stored import DAMAGED
from explorer.classroom.rooms.records import Belief
from explorer.classroom.rooms.summary import threshold_side
from explorer.errors import InputError
from explorer.evidence.base import Record
from explorer.evidence.finding import usual_question

LARGEST_EVIDENCE = 200_000
MOST_TERMS = 32
Number = Annotated[float, Field(strict=True)]
Size = Annotated[float, Field(strict=True, gt=0, le=1e30)]


class Post(Record):
    participant: Annotated[str, Field(min_length=1, max_length=200)]


class RangePost(Post):
    """The prior's central 95% and the MCID, in natural units."""

    low: Number
    high: Number
    mcid: Number


class AppletPrior(Record):
    model_config = ConfigDict(extra="ignore")

    family: str
    centre: Number
    information: Size


class AppletSettings(Record):
    model_config = ConfigDict(extra="ignore")

    prior: AppletPrior
    preset: str = ""
    mcid: Size | None = None
    harm_mcid: Size | None = None


class AppletPost(Post):
    """The applet's own settings, so that a point on its plane is kept exactly."""

    settings: AppletSettings


def json_object(body: bytes) -> dict[str, Any]:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise InputError("the body must be one JSON object")
    return data


def posted_belief(blind: Reader, data: dict[str, Any]) -> tuple[str, Belief]:
    """Who posted what. `blind` reads the sealed finding, so a refusal gives nothing away."""
    if "settings" in data:
        from_applet = AppletPost.checked(data)
        return from_applet.participant, _from_applet(blind, from_applet.settings)
    post = RangePost.checked(data)
    return post.participant, belief_from_range(blind, post.low, post.high, post.mcid)


def belief_from_range(blind: Reader, low: float, high: float, mcid: float) -> Belief:
    prior = choices.with_interval(blind, blind.default_settings(), low, high).prior
    threshold = choices.threshold_size("MCID", blind.scale, mcid)
    return Belief(
        low=low, high=high, mcid=mcid, prior=prior, threshold=threshold, open_minded=False
    )


def _from_applet(blind: Reader, posted: AppletSettings) -> Belief:
    start, scale = blind.default_settings(), blind.scale
    if posted.mcid is None:
        raise InputError("first set a threshold: the smallest effect that would matter to you")
    if posted.harm_mcid is not None:
        raise InputError("a room takes one threshold; clear the one for harm under “More choices”")
    if posted.prior.family != start.prior.family:
        raise InputError("a room takes one prior on the effect; change it under “More choices”")
    gain = threshold_side(blind.finding) * posted.mcid
    mcid = scale.natural(scale.at_gain(gain)) if scale.is_ratio else posted.mcid
    choices.threshold_size("MCID", scale, mcid)
    prior = Prior(
        family=start.prior.family, centre=posted.prior.centre, information=posted.prior.information
    )
    family = blind.family(prior.family)
    choices.on_scale("best guess", scale, scale.natural(prior.centre))
    choices.require(prior.information >= 1e-12 * family.study_information, "prior is too wide")
    if scale.is_rate:
        choices.require_worth("worth", prior.information)
    choices.with_prior(blind, start, prior)
    interval = family.before(prior).interval()
    return Belief(
        low=scale.natural(interval.low),
        high=scale.natural(interval.high),
        mcid=mcid,
        prior=prior,
        threshold=posted.mcid,
        open_minded=posted.preset == "open-minded",
    )


def with_outcome_picked(finding: Finding, outcome_id: str | None) -> Finding:
    """A room gives priors for one outcome. A trial's own question is about its first."""
    if outcome_id is not None:
        whole = Appraisal(finding=finding, settings=Reader(finding).default_settings())
        finding = led_by(whole, outcome_id.strip().lower()).finding
    if finding.position == 0:
        return finding
    return replace(
        finding, question=usual_question(finding.treatment, finding.outcome, causal=finding.causal)
    )


def fit_for_a_room(finding: Finding) -> Finding:
    """A link can hold anything, and the server is about to keep this and compute with it."""
    try:
        text = json.dumps(asdict(finding), allow_nan=False)
        if len(text) > LARGEST_EVIDENCE:
            raise InputError(f"evidence is over {LARGEST_EVIDENCE // 1000} kB, a room's limit")
        finding = TypeAdapter(Finding).validate_json(text)
        choices.require(_is_computable(finding), DAMAGED)
        for reader in (Reader(sealed(finding)), Reader(finding)):
            reader.read(replace(reader.default_settings(), mcid=None))
    except InputError:
        raise
    except (ValidationError, ArithmeticError, LookupError, TypeError, ValueError):
        raise InputError(DAMAGED) from None
    return finding


def _is_computable(finding: Finding) -> bool:
    curve, tally = finding.likelihood, finding.tally
    counts = [] if tally is None else list(asdict(tally).values())
    figures = [curve.centre, curve.spread, curve.degrees_of_freedom, *curve.edges, *counts]
    return (
        all(abs(figure) <= 1e15 for figure in itertools.chain(figures, *curve.series))
        and all(len(terms) <= MOST_TERMS for terms in curve.series)
        and all(low < high for low, high in itertools.pairwise(curve.edges))
        and all(count >= 0 for count in counts)
        and curve.spread >= 1e-15
        and (finding.participants is None or 0 < finding.participants <= 1e15)
    )
