"""What kind of study a paper reports, by its title and its abstract."""

import re
from dataclasses import dataclass

from explorer.paper.files import doubts
from explorer.paper.files.abstracts.randomising import ALLOTTED, OWN_WORK, is_randomised

# These search the text in lower case, which is several times quicker.
_CLUSTERED = re.compile(r"cluster[- ](?:randomi|rct|trial)|stepped[- ]wedge")
_SPLIT = re.compile(r"split[- ](?:mouth|face|body)|fellow eye|contralateral[- ]eye")
_CROSSOVER = re.compile(r"cross-?over,? (?:\w+,? ){0,2}(?:trial|study|design)|counter-?balanced")
_IN_TURN = re.compile(
    r"(?:in|under|on) (?:two|three|four) (?:\w+ )?(?:conditions|occasions)|random(?:i[sz]ed)? order"
)
_REANALYSIS = re.compile(
    r"(?:secondary|post[- ]?hoc|ancillary|exploratory|observational) (?:\w+ )?analys[ie]s of|"
    r"data from [^.]{0,80}\b(?:randomi|trial\b)"
)
_REVIEW = re.compile(
    r"(?<!earlier )(?<!previous )(?<!prior )(?:meta-analys[ie]s|systematic review)|"
    r"search (?:methods|strategy)|selection criteria:"
)


@dataclass(frozen=True, kw_only=True)
class Design:
    is_review: bool
    is_crossover: bool
    # Each person has both treatments at once, one on each side.
    is_split: bool
    is_clustered: bool
    # It goes back to a trial's data, and may ask another question of them.
    is_reanalysis: bool
    is_randomised: bool
    # Whether a sentence tells of people being shared out by chance.
    allots: bool

    @property
    def leads_with_primary(self) -> bool:
        """A trial's report does. Other papers may open with any outcome, or a risk factor."""
        return self.is_randomised and not self.is_review

    @property
    def cautions_for_arms(self) -> tuple[str, ...]:
        """Against reading each arm's raw figures."""
        return (
            (doubts.IN_CLUSTERS,) * self.is_clustered
            + (doubts.PAIRED,) * (self.is_crossover or self.is_split)
            + (doubts.SUMMED_ACROSS_TRIALS,) * self.is_review
        )


def design_of(title: str, sentences: list[str], methods: list[str]) -> Design:
    """A paper's `methods` may tell of a randomisation that its abstract leaves out."""
    title, lowered = title.lower(), [each.lower() for each in sentences]
    summary = " ".join([title, *lowered])
    allots, is_review = bool(ALLOTTED.search(summary)), _is_review(title, lowered)
    return Design(
        is_review=is_review,
        is_crossover=bool(_CROSSOVER.search(summary) or (_IN_TURN.search(summary) and not allots)),
        is_split=bool(_SPLIT.search(summary)),
        is_reanalysis=bool(_REANALYSIS.search(" ".join([title, *lowered[:6]]))),
        is_clustered=bool(_CLUSTERED.search(summary)),
        is_randomised=is_randomised(
            title, lowered, list(map(str.lower, methods)), is_review=is_review
        ),
        allots=allots,
    )


def _is_review(title: str, sentences: list[str]) -> bool:
    """A trial's opening may cite a review, as its reason."""
    if re.search(r"randomi[sz]ed\b[^:]* trial\b", title) and not _REVIEW.search(title):
        return False
    if any(map(ALLOTTED.search, sentences[2:])):
        sentences = [each for each in sentences[:3] if OWN_WORK.search(each)] + sentences[3:]
    return bool(_REVIEW.search(" ".join([title, *sentences])))
