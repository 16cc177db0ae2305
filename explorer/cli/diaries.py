"""The options that say how to read a diary, which several commands share."""

import contextlib
import json
import shlex
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.cli.options import FILE_MAKERS, add_reader_options, choices_from, number, report
from explorer.errors import InputError

if TYPE_CHECKING:
    from explorer.diary.answers.diaries import DiaryResult

flag: dict[str, Any] = {"action": "store_true"}
column: dict[str, Any] = {"metavar": "COL"}
many: dict[str, Any] = {"action": "append"}
MOST_HINTED = 4


def pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"expected NAME=VALUE, got {text[:60]!r}")
    return name, value


def score(text: str) -> tuple[str, float | None]:
    word, value = pair(text)
    return word, number(value) if value else None


def date_of(text: str) -> tuple[str, str | None]:
    cell, date = pair(text)
    return cell, date or None


def covariate(text: str) -> dict[str, str]:
    column, _, tag = text.partition("=")
    return {"column": column, "tag": tag}


def add_outcome_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("rows and days", argument_default=SUPPRESS).add_argument
    add("--table", metavar="TITLE", help="which table, by title or number")
    add("--where", type=pair, metavar="COL=VALUE", help="keep these rows; * ends a prefix", **many)
    add("--person", help="the column that says whose row it is; diary pools them", **column)
    add("--together", help="combine rows that differ in this column", **column, **many)
    add("--hidden-rows", choices=["count", "skip"], help="those hidden or struck out in a workbook")
    add("--date", help="dates, or day or week numbers (default: a guess)", **column)
    add(
        "--date-order",
        choices=["day-first", "month-first", "year-first"],
        help="where dates such as 03/04 leave it open",
    )
    add("--swapped-dates", choices=["yes", "no"], help="a spreadsheet swapped days and months")
    add("--date-of", type=date_of, metavar="CELL=DATE", help="no DATE skips its rows", **many)
    regions = ["unchanged", "europe", "north-america", "australia", "new-zealand"]
    add("--clocks", choices=regions, help="where they changed, for times with no zone")
    add("--year", type=int, help="of the last date, where dates have none")
    add("--day-starts", type=int, metavar="HOUR", help="earlier entries count for the day before")

    add = parser.add_argument_group("the outcome", argument_default=SUPPRESS).add_argument
    add(
        "--outcome",
        help="may be repeated; 'duration' is start to end, 'count' a day's rows",
        **column,
        **many,
    )
    add("--columns", choices=["mean", "sum"], help="what to do with several outcome columns")
    add("--better", type=str.lower, choices=["higher", "lower"], help="the good direction")
    add("--unit", help="what the values are in")
    add("--show-in", choices=["seconds", "minutes", "hours"], help="convert a length of time")
    add("--score", dest="scores", type=score, metavar="WORD=N", help="no N skips it", **many)
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, if in doubt")
    add(
        "--colons",
        choices=["h:mm", "m:ss", "clock", "24-hour"],
        help="what a value such as 8:32 means",
    )
    add("--zeros", choices=["missing", "real"], help="what a 0 means")
    add("--wild", choices=["missing", "real"], help="what values far from the rest are")
    add("--two-units", choices=["yes", "no"], help="some values are in another unit: convert them")
    add("--no-row-is-zero", help="for a log that lists only events", **flag)
    add("--no-row-is-gap", dest="no_row_is_zero", action="store_false", help="it was not recorded")
    add("--combine", metavar="HOW", help="mean, sum, first, last, highest, lowest or longest")
    add(
        "--kind",
        choices=["measurement", "rating", "count", "binary"],
        help="of outcome; usually recognised",
    )
    add("--log-scale", help="read the effect as a ratio", **flag)


def add_condition_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("with and without", argument_default=SUPPRESS).add_argument
    add("--condition", help="in the diary or the schedule", **column)
    add("--outcome-without", help="where --outcome has only the days with it", **column)
    add("--reference", metavar="LABEL", help="the label to compare against", **many)
    add(
        "--treated",
        metavar="LABEL",
        help="needed with more than two labels; * is all the rest",
        **many,
    )
    add("--ignore", metavar="LABEL", help="days with this label are unknown", **many)
    add("--tag", help="days whose --condition column has this tag are with the treatment")
    add("--schedule", type=Path, default=None, metavar="FILE", help="holds the condition")
    add("--schedule-date", help="the schedule's dates (default: a guess)", **column)
    add("--day-one", metavar="DATE", help="where one file has dates and the other day numbers")
    add("--tag-in-words", choices=["yes", "no"], help="whether “brace strap” is the tag “brace”")
    add("--medicine", choices=["treatment", "other"], help="what a column of medicine records")
    add("--after-dose", help="keep only rows timed after the schedule's entry", **flag)
    add("--on-dates", metavar="DATES", help="such as '1-7 Mar, 15 Mar', 'from 1 Mar' or 'weekends'")
    add("--off-dates", metavar="DATES", help="the days without it")
    add("--rest-off", help="all other days were without", **flag)


def add_diary_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        metavar="FILE",
        help="text or a workbook; or an example: caffeine, magnesium, glasses",
    )
    add("--choices", type=Path, metavar="FILE.json", help="rerun a reading made with --save")
    add("--group-prior", type=Path, metavar="FILE.json", help="a prior saved from several people")
    add_outcome_options(parser)
    add_condition_options(parser)
    add = parser.add_argument_group("the analysis", argument_default=SUPPRESS).add_argument
    add("--assignment", choices=["random", "planned", "chosen"], help="how days were assigned")
    add(
        "--chosen-because",
        choices=["feeling", "bad-spell", "week", "circumstances", "unrelated"],
        help="what made you choose those days; a verdict waits for it",
    )
    add("--lag", type=int, metavar="DAYS", help="1 pairs a dose with the next day's outcome")
    add("--carry-over", type=int, metavar="DAYS", help="days after a switch that count for less")
    add(
        "--covariate",
        dest="covariates",
        type=covariate,
        metavar="COL[=TAG]",
        help="something else to allow for",
        **many,
    )
    add("--weekday", help="some days of the week are known to differ", **flag)
    add("--published", metavar="ID", help="a library study as the prior")
    add("--people-differ", type=number, metavar="SD", help="around that study's average effect")
    for name in ("outcome", "treatment", "control"):
        add(f"--{name}-name", metavar="WORDS", help=f"what sentences call the {name}")
    add_reader_options(parser)


def diary_fields(arguments: Namespace) -> dict[str, Any]:
    from explorer.diary.files.choices import DiaryChoices

    options = given(arguments, DiaryChoices.model_fields)
    for name in {"where", "scores", "date_of"} & options.keys():
        if len(dict(options[name])) < len(options[name]):
            raise InputError(f"{name}: the same name is given twice")
        options[name] = dict(options[name])
    return options


def given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := vars(arguments).get(name)) is not None}


@contextlib.contextmanager
def hinting() -> Iterator[None]:
    """Adds to a refusal the options that answer it."""
    from explorer.diary.files.questions import Asks

    try:
        yield
    except Asks as asks:
        ways = [way for question in asks.questions[:MOST_HINTED] for way in question.ways()]
        options = " or ".join(map(as_option, ways))
        pooling = "; to pool people, diary --person COL" * (getattr(asks, "what", "") == "people")
        asks.message += f" (answer with {options}{pooling})"
        raise


def as_option(fields: dict[str, Any]) -> str:
    """One choice, as it is typed."""
    ((name, value),) = fields.items()
    option = "--score" if name == "scores" else "--" + name.replace("_", "-")
    if isinstance(value, dict):
        ((about, answer),) = value.items()
        value = f"{about}={answer or ''}"
    text = value[0] if isinstance(value, tuple) else value
    if name == "rest_off":
        return option
    if name == "no_row_is_zero":
        return option if value == "True" else "--no-row-is-gap"
    return f"{option}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def read_diary(arguments: Namespace, **usual: Any) -> "DiaryResult":
    """`usual` has choices that stand where the options are silent."""
    from explorer.diary.answers.diaries import diary

    files = given(arguments, ["schedule", "choices", "group_prior"])
    with hinting():
        return diary(
            arguments.file, **files, **usual | diary_fields(arguments), **choices_from(arguments)
        )


def show(answer: Any, arguments: Namespace) -> None:
    """For answers that have no applet to write."""
    print(json.dumps(answer.as_dict(), indent=2) if arguments.json else answer)


def add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print unrounded numbers as JSON")


def report_on(answer: Any, arguments: Namespace, usual: str, **choices: Any) -> None:
    """Print an answer that holds several effects, or with `--read`, one of them in full."""
    writes = any(getattr(arguments, name) for name in [*FILE_MAKERS, "write_up"])
    if arguments.read is None and not writes:
        show(answer, arguments)
    else:
        report(answer.read(arguments.read or usual, **choices), arguments)
