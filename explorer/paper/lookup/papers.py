"""A paper as Europe PMC describes it, and the file that carries it to the reader."""

import html
import re
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pydantic import AliasChoices, AliasPath, Field, ValidationError

from explorer.errors import InputError
from explorer.paper.files.candidates import Found
from explorer.paper.files.documents import Citation, Document, citation_from
from explorer.paper.files.formats.jats import documents_in_xml
from explorer.paper.files.reading import read_document
from explorer.paper.lookup.service import Reply
from explorer.tables.decoding import text_of
from explorer.tables.reading import LARGEST_FILE

FETCHED_PAPER = '{"fetchedPaper":'
_ABSTRACT_ONLY = "Only the abstract could be read. The paper itself may report more harms."
_CAUTIONS = {
    "preprint": "This is a preprint: no journal has reviewed it.",
    "concern raised": "The journal has published an expression of concern about this paper.",
    "corrected": "A correction to this paper was published. Check that these figures stand.",
}
_NOTICES = {"Expression of concern in": "concern raised", "Erratum in": "corrected"}
# Only these are tags. A bare “<”, as in “<1 year”, is part of the text.
_TAGS = re.compile(r"</?(?:h\d|[biup]|su[bp]|em|strong|br|title|sec|italic|bold) ?/?>")


def _at(name: str, *path: str) -> AliasChoices:
    return AliasChoices(name, AliasPath(*path))


def _words(marked: str) -> str:
    headed = re.sub(r":? ?</(?:h\d|title)>", ": ", html.unescape(marked))
    return " ".join(_TAGS.sub("", re.sub(r"<(?:h\d|p|br ?/?|title)>", " ", headed)).split())


class _LinkedNotice(Reply):
    type: str = ""


class EuropePaper(Reply):
    id: str
    source: str = ""
    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    title: str = ""
    pub_year: str = ""
    abstract_text: str = ""
    is_open_access: str = "N"
    journal: str = Field("", validation_alias=_at("journal", "journalInfo", "journal", "title"))
    kinds: list[str] = Field([], validation_alias=_at("kinds", "pubTypeList", "pubType"))
    notices: list[_LinkedNotice] = Field(
        [], validation_alias=_at("notices", "commentCorrectionList", "commentCorrection")
    )

    def is_known_as(self, identifier: str) -> bool:
        return identifier in (self.id, self.pmid, self.pmcid, self.doi.lower())

    @property
    def is_open(self) -> bool:
        return self.is_open_access == "Y"

    @property
    def warnings(self) -> list[str]:
        linked = {each.type for each in self.notices}
        noticed = [word for notice, word in _NOTICES.items() if notice in linked]
        return ["preprint"] * (self.source == "PPR") + noticed

    @property
    def citation(self) -> Citation:
        marks = {*self.kinds, *(each.type for each in self.notices)}
        return citation_from(
            title=_words(self.title),
            journal=self.journal,
            date=self.pub_year,
            doi=self.doi,
            pmid=self.pmid,
            retracted=bool(marks & {"Retracted Publication", "Retraction in"}),
        )


class FetchedPaper(Reply):
    # The format's version.
    fetched_paper: Literal[1]
    paper: EuropePaper
    full_text: str


def as_a_file(paper: EuropePaper, full_text: bytes) -> str:
    """Without the full text, if that would make it too large to be read."""
    parts = {"fetchedPaper": 1, "paper": paper, "fullText": text_of(full_text)}
    text = FetchedPaper.model_validate(parts).model_dump_json(by_alias=True)
    return as_a_file(paper, b"") if full_text and len(text.encode()) > LARGEST_FILE else text


def results_in_fetched(text: str) -> Found:
    """The citation is the service's, which knows of a retraction that the paper itself may not."""
    try:
        fetched = FetchedPaper.model_validate_json(text)
    except ValidationError:
        raise InputError("this is not a paper as the look-up fetches it") from None
    paper = fetched.paper
    cautions = tuple(_CAUTIONS[each] for each in paper.warnings)
    cited = paper.citation
    with suppress(InputError):
        whole = documents_in_xml(fetched.full_text)[0]
        is_retracted = cited.retracted or whole.citation.retracted
        cited = replace(cited, nct=whole.citation.nct, retracted=is_retracted)
        return read_document(replace(whole, citation=cited), cautions)
    abstract = Document(citation=cited, abstract=_words(paper.abstract_text))
    found = read_document(abstract, (*cautions, _ABSTRACT_ONLY))
    lacking = "Europe PMC has no abstract of this paper. Open its PDF, or paste from it."
    return found if paper.abstract_text else replace(found, missing=(lacking,))
