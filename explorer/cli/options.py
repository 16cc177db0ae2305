"""The reader's options and the output options, which several commands share."""

import json
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any, cast

from explorer.applet.words.amounts import number_length
from explorer.applet.words.numbers import typed_number
from explorer.cli.prior_table import add_table_options, print_table
from explorer.errors import InputError
from explorer.reading.choices import Choices
from explorer.reading.result import Result


def number(text: str) -> float:
    if "%" in text:
        raise ArgumentTypeError(f"give {text} as a fraction from 0 to 1, as 0.2 is 20%")
    try:
        return typed_number(repr(text[:40]), text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None


def amount(text: str) -> float | str:
    """A bare number is in natural units. One with a unit is read once its scale is known."""
    text = text.strip()
    return text if 0 < number_length(text) < len(text) else number(text)


# Each option that writes a file, and the method of a result that makes it.
FILE_MAKERS = {
    "embed": "embed",
    "handout": "handout",
    "patient_page": "patient_page",
    "save": "saved",
}


def add_reader_options(parser: ArgumentParser, certainty: float = 0.95) -> None:
    group = parser.add_argument_group("the reader", argument_default=SUPPRESS)
    add = group.add_argument
    pair: dict[str, Any] = {"nargs": 2, "type": number}
    add("--pick", metavar="OUTCOME_ID", help="the outcome that the other options are for")
    add("--prior", metavar="NAME", help="open-minded (default), sceptic, enthusiast or pessimist")
    add("--prior-interval", metavar=("LOW", "HIGH"), help="the prior's central 95%%", **pair)
    add("--prior-beta", metavar=("A", "B"), help="on a rate, a share of cases or each arm", **pair)
    add("--control-prior-beta", metavar=("A", "B"), help="for the control arm alone", **pair)
    add("--normal-prior", action="store_true", help="on the rate ratio, for a split of cases")
    add("--mcid", type=amount, metavar="X", help="the smallest effect that would matter")
    add("--no-mcid", dest="mcid", action="store_const", const=None, help="drop the example MCID")
    add("--harm-mcid", type=amount, metavar="X", help="a different threshold for harm")
    add("--certainty", type=number, metavar="P", help=f"how sure you must be (default {certainty})")

    add = parser.add_argument_group("for my patient", argument_default=SUPPRESS).add_argument
    add("--baseline-risk", type=number, metavar="P", help="their risk without treatment")
    add("--patient-span", metavar="TEXT", help='the time that risk covers, such as "5 years"')
    add("--mcid-per-100", type=number, metavar="X", help="the MCID in people per 100")
    add("--mcid-nnt", type=number, metavar="N", help="the MCID as a number needed to treat")
    add("--own-margin", type=amount, metavar="X", help="your non-inferiority margin")
    add(
        "--cut",
        metavar="LEVEL",
        help="of an ordered scale: count this level or worse; of several, ID=LEVEL; ID=LEVEL",
    )
    add("--control-median", type=amount, metavar="MONTHS", help="for the time gained")
    add(
        "--control-survival",
        type=amount,
        nargs=2,
        metavar=("P", "MONTHS"),
        help="or survival at a time",
    )
    add("--horizon", type=amount, metavar="MONTHS", help="count the time gained up to here")
    add("--harm", metavar="EVIDENCE", help="a study file or saved reading of a harm")
    add("--harm-risk", type=number, metavar="P", help="the harm's baseline risk")
    add("--harm-prior", metavar="NAME", help="as --prior, for the harm")
    add(
        "--harm-prior-interval",
        metavar=("LOW", "HIGH"),
        help="as --prior-interval, for the harm",
        **pair,
    )
    add("--harm-per-100", type=number, metavar="X", help="the increase that would matter")
    add("--harms-per-benefit", type=number, metavar="X", help="how many one benefit is worth")
    add(
        "--importance",
        action="append",
        type=lambda text: (text.partition("=")[0].lower(), number(text.partition("=")[2])),
        metavar="OUTCOME_ID=POINTS",
        help="how much one event counts, where one of the main outcome counts 100",
    )
    add("--separate-outcomes", action="store_true", help="those weighed share no events")

    add = parser.add_argument_group("subgroups", argument_default=SUPPRESS).add_argument
    add(
        "--subgroup",
        dest="subgroups",
        action="append",
        metavar="ROW",
        help='such as "Women: 0.8 (0.6 to 1.1)"',
    )
    add("--in-subgroup", metavar="NAME", help="the one that your patient is in")
    add("--effects-differ", type=number, metavar="P", help="your chance of that beforehand")
    add("--subgroups-examined", type=number, metavar="N", help="how many ways of splitting")
    add("--subgroup-spread", type=number, metavar="X", help="the usual difference, if there is one")

    add = parser.add_argument_group("doubts, more research", argument_default=SUPPRESS).add_argument
    add(
        "--concern",
        dest="concerns",
        action="append",
        type=lambda text: text.lower().partition("=")[::2],
        metavar="NAME=ANSWER",
        help="concealment, blinding, losses or fit: was it sound? yes, unsure or no",
    )
    add("--grade", metavar="LEVEL", help="your judgement: high, moderate, low or very low")
    add("--bias", type=amount, metavar="X", help="in the treatment's favour; for a ratio, in %%")
    add("--bias-sd", type=amount, metavar="X", help="your uncertainty about that bias")
    add("--study-weight", type=number, metavar="P", help="count the study at this fraction")
    add("--next-trial", type=number, metavar="N", help="the size of a further trial")
    add_table_options(parser)


def choices_from(arguments: Namespace) -> Choices:
    given = vars(arguments)
    return cast(Choices, {name: given[name] for name in Choices.__annotations__ if name in given})


def add_output_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print unrounded numbers as JSON")
    add("--all", action="store_true", help="add other priors, Bayes factors and more research")
    add("--embed", type=Path, metavar="FILE.html", help="also write the applet as one file")
    add("--handout", type=Path, metavar="FILE.html", help="also write a printable page")
    add("--patient-page", type=Path, metavar="FILE.html", help="the same in everyday words")
    add("--write-up", type=Path, metavar="FILE.docx", help="also write a reanalysis (or .html)")
    add("--save", type=Path, metavar="FILE.json", help="also save the reading")


def report(result: Result, arguments: Namespace) -> None:
    """Print a result, and write the files that `add_output_options` asked for."""
    if arguments.write_up:
        result.write_up(arguments.write_up)
    for option, make in FILE_MAKERS.items():
        if path := getattr(arguments, option):
            path.write_text(getattr(result, make)(), encoding="utf-8")
    print(json.dumps(result.as_dict(), indent=2) if arguments.json else result)
    if not arguments.json and (arguments.all or "next_trial" in arguments):
        print("", *result.further(), sep="\n")
    print_table(result, arguments)


def add_studies_option(parser: ArgumentParser) -> None:
    help_text = "add your own folder of study files"
    parser.add_argument(
        "--studies", type=Path, action="append", default=[], metavar="DIR", help=help_text
    )
