"""Tables typed with bars, as XML papers. tests/data/journal_tables.txt explains the signs."""

import re
from html import escape

from tests.support.invented_papers import ABSTRACT, METHODS, TITLE, jats

# Nothing shows that its columns are a trial's arms.
UNNAMED_ARMS = [
    "Mean ± SD|Bi-Zor|Uni-Zor",
    "Grip strength, kg|<|<",
    "Week 0|7.9 ± 4.9|7.3 ± 5.6",
    "Week 5|10.6 ± 5.4|8.0 ± 5.5",
    "Week 10|12.4 ± 6.5|9.2 ± 6.9",
]


def _marked(words):
    words = re.sub(r"\{(.*?)\}", r"<sup>\1</sup>", escape(words))
    return re.sub("^_", "\u2003", words).replace("~", "<break/>")


def xml_table(rows, note=""):
    def cell(down, at):
        across = len(
            re.match("<*", "".join(c if c == "<" else "." for c in rows[down][at + 1 :]))[0]
        )
        below = "".join("^" if row[at : at + 1] == ["^"] else "." for row in rows[down + 1 :])
        spans = f'colspan="{across + 1}" rowspan="{len(re.match(r"[^.]*", below)[0]) + 1}"'
        return f"<td {spans}>{_marked(rows[down][at])}</td>"

    cells = (
        "".join(cell(down, at) for at, each in enumerate(row) if each not in ("<", "^"))
        for down, row in enumerate(rows)
    )
    grid = "".join(f"<tr>{row}</tr>" for row in cells)
    return f"<table>{grid}</table><table-wrap-foot><p>{_marked(note)}</p></table-wrap-foot>"


def paper_with(rows, caption, note="", text=""):
    paper = jats([("Table 2", _marked(caption), xml_table(rows, note))])
    return paper.replace(ABSTRACT, escape(text)).replace(METHODS, "").replace(TITLE, "Invented")


def typed_paper(lines):
    said = dict(line.split(": ", 1) for line in lines if re.match("(Text|Table|Note): ", line))
    rows = [line.split("|") for line in lines if "|" in line]
    return paper_with(rows, said["Table"], said.get("Note", ""), said.get("Text", ""))
