"""Evidence on the command line: a name, or a result typed as options."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any, get_args

from explorer.applet.reader.scales import Scale
from explorer.applet.words.amounts import margin_amount, size_on_scale, typed_amount
from explorer.cli.options import amount, number
from explorer.errors import InputError
from explorer.evidence.event_names import against_direction
from explorer.evidence.options import LABELS, SIZES
from explorer.evidence.results import Counts, Measure
from explorer.evidence.study import Study

MEASURES = {name.lower(): name for name in get_args(Measure)}
MEANS_FIELDS = ("mean_t", "sd_t", "n_t", "mean_c", "sd_c", "n_c")
PRECISIONS = ("interval", "interval_level", "standard_error", "p_value")
FORMS = ("estimate", "counts", "means", "ordinal")
TYPED = (
    "measure",
    "better",
    "reference_rate",
    "level",
    "ordered",
    "not_randomised",
    *FORMS,
    *PRECISIONS,
    *LABELS,
    *SIZES,
)


def measure(text: str) -> str:
    return str(MEASURES.get(text.lower(), text))


def fraction(text: str) -> tuple[float, float]:
    if text.count("/") != 1:
        raise ArgumentTypeError(f"write {text[:40]!r} as EVENTS/N, such as 14/70")
    events, size = text.split("/")
    return number(events), number(size)


def counts(text: str) -> list[float]:
    return [number(each) for each in text.split(",")]


def add_evidence_options(parser: ArgumentParser) -> None:
    what = "a library id, a study file, a saved reading or a link"
    parser.add_argument("evidence", nargs="?", metavar="EVIDENCE", help=what)
    add = parser.add_argument_group("or a typed result").add_argument
    add("--measure", type=measure, choices=MEASURES.values(), help="the kind of effect")
    add("--better", type=str.lower, choices=["higher", "lower"], help="the good direction")
    add("--estimate", type=number, metavar="X", help="the effect, in natural units")
    add("--interval", type=number, nargs=2, metavar=("LOW", "HIGH"), help="its confidence interval")
    add("--interval-level", type=number, metavar="P", help="default 0.95")
    add("--standard-error", type=number, metavar="X", help="of the log, for a ratio")
    add("--p-value", type=number, metavar="P", help="exact and two-sided")
    add("--counts", type=fraction, nargs="+", metavar="EVENTS/N", help="treated, then control")
    add("--reference-rate", type=number, metavar="P", help="for one proportion")
    add(
        "--means",
        type=number,
        nargs=6,
        metavar=tuple(name.upper() for name in MEANS_FIELDS),
        help="each arm's mean, SD and size",
    )
    add(
        "--ordinal",
        type=counts,
        nargs=2,
        metavar=("T1,T2,…", "C1,C2,…"),
        help="people at each level, lowest first",
    )
    add("--level", action="append", metavar="NAME", help="once for each level, lowest first")
    add("--ordered", action="store_const", const=True, help="the estimate is an ordered scale's")
    add("--not-randomised", action="store_const", const=True, help="it shows a link, not a cause")
    for name, what in LABELS.items():
        add(f"--{name}", metavar="TEXT", help=what)
    for name, what in SIZES.items():
        add(f"--{name.replace('_', '-')}", type=amount, metavar="X", help=what)


def evidence_from(arguments: Namespace) -> str | Study:
    given = {name: value for name in TYPED if (value := getattr(arguments, name)) is not None}
    if arguments.evidence is not None:
        if given:
            raise InputError(f"{_option(next(iter(given)))} does not go with a named study")
        return str(arguments.evidence)
    if sum(form in given for form in FORMS) != 1:
        raise InputError("name a study, or give one of --estimate, --counts, --means and --ordinal")
    result = _result(given)
    for name in (*PRECISIONS, "reference_rate", "level"):
        if name in given:
            raise InputError(f"{_option(name)} does not go with the other options given")
    given["randomised"] = not given.pop("not_randomised", False)
    typed = {name: given.pop(name) for name in SIZES if name in given}
    study = Study.checked(given | {"result": result})
    if why := against_direction(study.outcome, study.measure, study.better):
        raise InputError(why, field="better")
    sizes = {name: _size(study, name, size) for name, size in typed.items()}
    return Study.checked(given | sizes | {"result": result})


def _size(study: Study, name: str, given: float | str) -> float | str:
    scale, option = Scale(study.measure, study.better, study.unit, 0), _option(name)
    if name == "margin" and (isinstance(given, str) or scale.is_ratio):
        typed = margin_amount(option, str(given), scale, isinstance(study.result, Counts))
        if typed.form == "points" and scale.is_ratio:
            raise InputError(f"{option} in points needs --measure RD; or give it as a ratio")
        return size_on_scale(option, scale, typed, -scale.sign)
    if name == "participants" or not isinstance(given, str):
        return given
    return size_on_scale(option, scale, typed_amount(option, given, scale.unit), scale.sign)


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _result(given: dict[str, Any]) -> dict[str, Any]:
    """Takes the options that it uses out of `given`."""
    if "means" in given:
        return {"kind": "means", **dict(zip(MEANS_FIELDS, given.pop("means"), strict=True))}
    if "ordinal" in given:
        treated, control = given.pop("ordinal")
        return {
            "kind": "ordinal",
            "counts_t": treated,
            "counts_c": control,
            "levels": given.pop("level", ()),
        }
    if "estimate" in given:
        names = ("estimate", "standard_error", "p_value")
        result = {"kind": "estimate"} | {name: given.pop(name, None) for name in names}
        if "interval" in given:
            result["low"], result["high"] = given.pop("interval")
            result["level"] = given.pop("interval_level", 0.95)
        return result
    arms = given.pop("counts")
    if given.get("measure") == "proportion":
        if len(arms) != 1 or "reference_rate" not in given:
            raise InputError("a proportion needs one --counts EVENTS/N and a --reference-rate")
        arm = dict(zip(("events", "n"), arms[0], strict=True))
        return {"kind": "proportion", "reference_rate": given.pop("reference_rate"), **arm}
    if len(arms) != 2:
        raise InputError("--counts needs two arms: treated, then control")
    kind, size = ("cases", "time") if given.get("measure") == "IRR" else ("counts", "n")
    fields = ("events_t", f"{size}_t", "events_c", f"{size}_c")
    return {"kind": kind, **dict(zip(fields, [*arms[0], *arms[1]], strict=True))}
