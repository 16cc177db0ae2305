"""The write-up, for Word and as a page."""

import html
import io
import posixpath
import re
import shlex
from dataclasses import replace

import pytest
from PIL import Image

import explorer
from explorer.applet.reader.reading import Reader
from explorer.applet.view.passages import document_page
from explorer.applet.view.sealing import sealed
from explorer.applet.view.write_up import write_up
from explorer.applet.words.prior_table import lines_of, tables_text
from explorer.applet.words.sides import verdict_name
from explorer.cli import main
from explorer.evidence.finding import finding_from
from explorer.library.catalogue import Library
from tests.applet.test_properties import session_after_edits
from tests.support.cases import estimate, random_study, random_trial
from tests.support.documents import W, WordDocument, text_in
from tests.support.parity_cases import unusual_findings

MARKUP = '</w:t><b x="1">&amp; \x07\ufffe\ud83d $& Your turn'
YOU = re.compile(r"\b(you|your|yours)\b", re.I)


def passages_of(reading):
    return write_up(reading, [], "today", "1")


def words_of(reading):
    return " ".join(f"{each.text} {each.asks}" for each in passages_of(reading))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("write-up")
    named = {"Pilot": (0.6, 1.1)}
    result = explorer.read("eolia", prior="sceptic", mcid=0.85, named_priors=named, bias=10)
    result.write_up(folder / "a.docx")
    result.write_up(str(folder / "a.HTML"))
    return result, WordDocument(folder / "a.docx"), (folder / "a.HTML").read_text("utf-8")


def test_it_holds_the_screens_tables_and_the_page_says_the_same(written):
    result, document, page = written
    assert document.tables[1:3] == [lines_of(each) for each in tables_text(result.reading)]
    assert document.tables[0][2][:2] == ["Pilot", "Normal(−0.208, 0.155)"]
    assert result.explanation[0] in document.text
    assert "a bias that flatters early ECMO by 10%" in document.text
    body = re.sub(r"<svg.*?</svg>", "", page.partition("<main>")[2], flags=re.S)
    assert "".join(html.unescape(re.sub("<.*?>", "", body)).split()) == "".join(
        document.text.split()
    )


def test_it_has_words_own_structure(written):
    _, document, _ = written
    defined = {each.get(W + "styleId") for each in document.parts["word/styles.xml"]}
    used = {each.get(W + "val") for each in document.body.iter() if each.tag.endswith("Style")}
    assert {"Title", "Heading1", "Caption", "ToComplete"} <= used <= defined
    for table in document.body.iter(W + "tbl"):
        assert table.find(f"{W}tr/{W}trPr/{W}tblHeader") is not None
    captions = [each.get(W + "instr").split()[1] for each in document.body.iter(W + "fldSimple")]
    assert (captions.count("Table"), captions.count("Figure")) == (len(document.tables), 2)
    descriptions = [each.get("descr") for each in document.body.iterfind(".//{*}docPr")]
    assert "Pilot, 0." in descriptions[0] and "Map of priors" in descriptions[1]
    for name in [name for name in document.parts if name.endswith(".rels")]:
        for link in document.parts[name]:
            assert posixpath.join(name.partition("_rels")[0], link.get("Target")) in document.files


def test_its_pictures_have_their_lettering(written):
    for picture in written[1].pictures:
        image = Image.open(io.BytesIO(picture)).convert("L")
        # Only the axis's name is this near the foot of the middle.
        foot = image.crop((0, image.height - 110, image.width, image.height - 40))
        assert image.width == 1920 and foot.getextrema()[0] < 120


def test_what_only_the_author_knows_is_marked_and_not_stated(written):
    _, document, _ = written
    marked = [
        text_in(run)
        for run in document.body.iter(W + "r")
        if run.find(f"{W}rPr/{W}rStyle[@{W}val='ToComplete']") is not None
    ]
    assert marked == re.findall(r"\[Author: .*?\]", document.text)
    for topic in ["the design", "before the result was known", "the MCID", "these amounts"]:
        assert topic in " ".join(marked)
    checklist = document.tables[-1][1:]
    assert [row[1].startswith("[Author") for row in checklist] == [False, True] + [False] * 5
    assert not re.search("prespecified|randomi[sz]ed|was entered", document.text)


def test_its_command_writes_it_again(written, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = re.search("^bayes-explorer (.*)", written[1].text, re.M)[1]
    assert main(shlex.split(command)) == 0
    assert WordDocument("write-up.docx").text == written[1].text


def every_kind():
    findings = [finding_from(random_study(seed)) for seed in range(28)]
    findings += [finding_from(random_trial(seed, 3)) for seed in range(8)]
    names = ["mr-clean", "tich-2", "isis-2-aspirin", "sprint", "bnt162b2", "magnesium-mi"]
    findings += [Library().finding(name) for name in names]
    return findings + [each for each in unusual_findings() if not each.withheld]


@pytest.mark.parametrize(("seed", "finding"), list(enumerate(every_kind())))
@pytest.mark.slow
def test_every_kind_of_evidence_is_written_in_neutral_words(seed, finding):
    for reading in (explorer.read(finding).reading, session_after_edits(finding, seed).reading):
        passages = passages_of(reading)
        page = document_page([passages[0], *passages[3:]], "").partition("<main>")[2]
        assert not YOU.search(page), page[: YOU.search(page).end()][-120:]
        assert not re.search(r"\b(nan|inf)\b|None\w|\.\.", re.sub("<.*?>", "|", page))
        for table in [each for each in passages if each.kind == "Table"]:
            assert {len(line) for line in table.lines} == {len(table.widths)}
        assert f"The verdict was “{verdict_name(reading.finding, reading.answer.verdict)}”." in page


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("pool streptokinase-mi", ["The trials", "After the trials:", "middle trial's"]),
        ("pool magnesium-mi", ["Results\nThe trials disagree", "contradicts the rest"]),
        ("pool streptokinase-mi --prior-for gusto-1 --named-prior A=sceptic", ["It is given"]),
        ("diary caffeine", ["one person's record", "a day later", "Supply reading.json"]),
        ("diary cushny-peebles", ["Several people"]),
        ("monitor --values 80 79 78.5 77 --mcid 1 --better lower", ["one person's record"]),
        ("read mr-clean", ["The ordered scale", "proportional odds", "With one shift"]),
        ("read tich-2", ["Subgroups", "Blood pressure: above 170", "which subgroups were planned"]),
        ("read fidelio-dkd --mcid 1month", ["Time gained", "1 month gained for benefit"]),
        ("read eolia --prior-interval 1.5 2", ["contradict each other", "Main prior †"]),
        ("read eolia --prior-beta 2 8", ["Beta(2, 8) for the treated arm's risk"]),
    ],
)
def test_commands_write_what_is_particular_to_their_evidence(command, expected, tmp_path):
    assert main([*command.split(), "--write-up", str(tmp_path / "a.html")]) == 0
    page = (tmp_path / "a.html").read_text("utf-8").partition("<main>")[2].replace("only you", "")
    text = html.unescape(re.sub("(<.*?>)+", "\n", page))
    assert [each for each in expected if each not in text] == []
    assert not YOU.search(text), text[: YOU.search(text).end()][-120:]


def test_an_example_threshold_and_a_priors_timing_are_owned_up_to():
    reading = explorer.read(estimate("MD", 2, 1, 3, example_mcid=1)).reading
    assert "It is an example, and was not chosen" in words_of(reading)
    late = replace(reading, settings=replace(reading.settings, prior_timing="after"))
    assert "after the software had shown the result" in words_of(late)


def test_labels_stay_text_and_keep_their_own_words(tmp_path):
    labels = ["title", "question", "population", "treatment", "control", "outcome", "unit"]
    finding = replace(finding_from(estimate("MD", 2, 1, 3)), **dict.fromkeys(labels, MARKUP))
    result = explorer.read(finding, named_priors={MARKUP: (-9, 9)})
    result.write_up(tmp_path / "a.docx")
    result.write_up(tmp_path / "a.html")
    document, kept = WordDocument(tmp_path / "a.docx"), '</w:t><b x="1">&amp;   ? $& Your turn'
    assert f"compares {kept} with {kept}." in document.text and document.tables[1][2][0] == kept
    assert "The turn" not in document.text
    assert "<b x" not in (tmp_path / "a.html").read_text("utf-8")


def test_what_cannot_be_written_up_is_refused_and_leaves_no_file(tmp_path, capsys):
    finding = finding_from(estimate("MD", 2, 1, 3))
    withheld = explorer.read(replace(finding, withheld="It was taken on bad days."))
    with pytest.raises(explorer.InputError, match=r"no verdict to write up\. It was taken"):
        withheld.write_up(tmp_path / "a.docx")
    assert withheld.prior_table() is None
    hidden = Reader(sealed(finding))
    with pytest.raises(explorer.InputError, match="hidden"):
        passages_of(hidden.read(hidden.default_settings()))
    assert main(["read", "eolia", "--write-up", str(tmp_path / "a.pdf")]) == 2
    assert "must end in .docx or .html" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
