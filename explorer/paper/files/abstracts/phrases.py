"""The name of what a clause measured: what is left once its arms, figures and verbs are gone."""

import re

from explorer.paper.files.abstracts.numbers import COUNT
from explorer.paper.files.abstracts.primary import telling_stems
from explorer.paper.files.abstracts.trial_arms import TrialArm, folded, telling_words
from explorer.paper.files.abstracts.words import ASSIGNED, GROUP, PEOPLE, PERIOD, WORD, mid_sentence

# These stand in for a word of an arm's name, and for whatever else names no outcome.
_ARM, GAP = "\ue000", "\ue001"
_VERB = (
    r"(?:was|were|is|are|ha[ds]|have|having|did|does|occurred|occurring|developed|recurred|fell|"
    r"rose|remained|experienced|achieved|reached|showed|showing|found|produced|yielded|yielding|"
    r"giving|resulted|led(?! to (?:death|disc|treat))|revealed|demonstrated|included|reported)"
)
_LOWER = r"lower(?! (?:resp|limb|extrem|urin|back))"
_COMPARATIVE = (
    rf"(?:{_LOWER}|higher|longer|shorter|greater|smaller|larger|"
    r"similar|fewer|more|less|rarer|commoner|better|worse|comparable|superior|non-?inferior|"
    r"reduced|increased|decreased|improved|prolonged|lowered|shortened|significant(?:ly)?)"
)
_LEAD = r"(?:in|with|for|among|on|to|than|of|after|following|versus|vs\.?|over|between|and)"
_WHO = rf"(?:the|those|that|{PEOPLE}|who|were|receiv\w+|given|treated|with|to|{ASSIGNED}|underwent)"
_ARM_PHRASE = re.compile(
    rf"(?i)(?:\b(?:{_LEAD} |compared |relative |as )+(?:{_WHO} ){{0,7}}|(?<=[\d)] ))"
    rf"{_ARM}++(?:[ +/,-]{{1,3}}(?:(?:plus|and|with|to|or) )?{_ARM}++){{0,12}}"
    rf"(?:[ -](?:treated|alone|only|therapy|treatment|clinics|practices|schools|condition|{GROUP}|"
    rf"{PEOPLE})\b)*(?= ?[^\w -]| ?$| \d|  | (?:{_VERB}|{_LEAD}|{_COMPARATIVE}|at|by|but|or|as|"
    r"died|responded|relapsed|recovered|compared)\b)|\b(?:in|of|for|among|between|than|versus|"
    r"vs\.?|and) (?:the )?"
    rf"(?:(?!in |of |the |was |were |had )[\w.+/{_ARM}-]+ ){{0,6}}?{GROUP}\b(?: [A-Z\d]\b)?|"
    r",? respectively|(?:,? as)? compared\b"
)
_FIGURE = re.compile(
    rf"\b\d+(?= ?{GAP} of \d)|"
    r"(?:\b(?:in|by|of|to|and|vs\.?|versus) |(?<!least )(?<!than )(?<![\w.,-])(?<![\w≥≤<>] )"
    r"(?<![≥≤<>])|(?<=was )|"
    rf"(?<=were )|(?<=had ))-?\d[\d.,]*(?<![.,])(?:%|(?= (?:of|{PEOPLE}|per|and|vs|versus)\b|"
    rf" ?[,;.]?(?: ?{GAP}| *$))|(?<=\.\d)|(?<=\.\d\d))(?![\d.]*\w|-| or \w+er\b| or more|"
    rf" reduction| improvement)(?: of(?: the| those)?(?: \d[\d,]*)?)?(?: (?:{PEOPLE}|{PERIOD}s|"
    r"points?|percentage points))?(?:(?: \w+)? per [\w-]+(?: [a-z]+-years)?|"
    rf" [\w/]{{1,6}}(?= ?{GAP}))?"
)
_OPENING = re.compile(
    r"^[\W]*(?:(?:[A-Z][A-Za-z ]{3,30}: ?|(?:Results|Findings|RESULTS|FINDINGS) (?=[A-Z\d]))?"
    r"(?i:(?:(?:at|by|after|over|during|in|among|with|for|on|when|from|as|of|despite|apart from|"
    r"through|relative)\b[^,]{0,150}|(?:overall|still|[a-z]+ly|however|moreover|furthermore))"
    rf",[ {GAP}]+|(?:and|or|but|as|only|also)\b *)*)"
)
_SUBJECT = re.compile(
    rf"(.+?)[ ,{GAP}]+(?:also |\w+ly )?(?:(?:had )?(?:occurred|recurred|developed(?= *{GAP}| in))|"
    r"(?:did not|does not) differ|differed|fell|rose|(?:ha[ds] )?(?:improved|decreased|increased|"
    r"worsened|"
    rf"normali[sz]ed)(?= *{GAP}| \d| by| in| more| from| sig)|ha[ds] not been|(?:was|were|is) "
    rf"(?!(?:\w+ly |and |not )*(?:associated|related|correlated) )"
    rf"(?:\w+ly |also |not )*(?!\S+erior to)(?: *{GAP}|-?\d|$|{_COMPARATIVE}|different|the same|"
    rf"the most|"
    r"as follows|(?:N[ER]|(?<=not )(?:yet )?(?:estimable|reached)|observed|reported|achieved|seen|"
    r"noted|required|confirmed|recorded|met|"
    rf"detected|diagnosed|documented|attained|performed|indicated|prescribed|present)\b|"
    rf"[a-z]+ed(?: (?:in|by|for))? *{GAP}))"
)
# What follows one of these is what was measured.
_LEADS_TO_NAME = re.compile(
    r"(?i)(?<![\w-])(?![a-z]+er (?:with|than|for|among) )(?:ha[ds]|have|having|developed|"
    r"experienced|achieved|reached|reported|included|reduced?|improved?|prolonged|lowered|"
    rf"(?<={GAP} )(?:required|needed|underwent)|(?:(?<=not )|(?<=ly ))(?:affect|increase|decrease)|"
    rf"(?:difference|increase|decrease|reduction)s? *{GAP}[ {GAP}]*in(?! terms| fav)|"
    r"increased|decreased|shortened|prevent(?:ed|ing)|(?:effects?|benefits?|differences?|"
    r"reductions?|improvements?|efficacy(?! in the))(?: from baseline)? (?:in(?! terms)|on|"
    r"against)|"
    rf"(?:between [^,]{{1,40}}?|differences? {GAP}) [io]n(?! terms| average)|"
    rf"resulted in(?= [^,]+ that was)|"
    rf"most (?:common|frequent)(?: \w*AEs?)? (?:was|were)|"
    rf"most (?:common|frequent) being|(?:risks?|odds|rates?|"
    rf"incidences?) of|with respect to|"
    rf"in terms of|"
    r"(?:risk|prognostic) factors? (?:for|of)|predictors? of|"
    r"for(?= change in)|likely to(?: be| have)?|ratios? (?:of|for)|only for|better|"
    rf"effects? (?:of [^,]{{1,40}}?|{GAP}) on|"
    rf"(?<!or )(?<!was )(?<!were )(?:{_LOWER}|higher|longer|shorter|greater|fewer|"
    rf"similar)(?! than)|(?:there|events?|effects?|{GAP}) ?(?:was|were)|{GAP} *for|"
    rf"non-?inferior\w* [^,]{{0,40}}?for) "
)
_ENDS_NAME = re.compile(
    rf"(?i){GAP}|[;:]|--|(?<![\w-])(?:{_VERB}|(?<!more )than(?! \d[\d./]*%? (?!in |with |"
    rf"vs)[a-z])|seemed|not|but|likely|being|vs\.?|versus|(?<=[a-z] )(?:reduced|increased|improved)"
    rf"(?= *(?:{GAP}|$|in |with ))|between (?!base|week|day)|in favou?r|favou?ring|by(?= \d)|"
    rf"with (?:an?|the))(?![\w-])"
)
# As in "probiotics probably reduce the risk of diarrhoea".
_ACTS_ON = re.compile(
    r"(?:[\w-]+ ){1,4}?(?:(?:probably|may|likely) (?:slightly )?(?:reduce|increase|improve)s?|"
    r"(?:reduce[sd]?|lowered|increase[sd]|improve[sd])(?= the )) |favou?r of .*"
)
_BEFORE_NAME = re.compile(
    rf"(?i)^(?:[ ,.]|(?:{COUNT}(?= deaths)|"
    r"\d+(?= [a-z]{3})|(?:highly )?significant(?:ly)?|at least one|"
    r"[\w -]{0,40}?\b(?:hazard|odds|risk|rate) ratios? (?:for|of)|fewer|greater|higher|highest|"
    r"more(?! than)|particularly|especially|overall(?= the )|treatment effects?(?= on)|undergone|"
    r"followed by|preventing|events(?= of)|safety outcomes(?= of)|whom|improved(?= [a-z])|"
    r"(?:lower|similar|increased|consistent)(?= \w+ (?:of|in) )|although|both|also|the|an?|and|"
    r"n?or|"
    r"of|for|in|on|to|by|with|who|that|which|respective|corresponding|composite(?: outcome|"
    r" end ?point)?(?= of)|expanded|main(?= secondary)|pooled|estimated|adjusted|cumulative|"
    r"(?:total|"
    r"overall|annual)(?= incidence)|(?:least[- ]squares|LS)|mean|median|average|"
    r"(?:\w+ )?secondary (?:\w+ )?(?:outcome|end ?point)(?= of)|Kaplan-Meier estimates?|(?:rates?|"
    r"incidences?|(?:relative )?risks?|odds|probability|prevalence|frequency|onset|"
    r"occurrence)(?= of| for|"
    rf" in)|(?:reductions?|improvements?)(?= in(?!.*(?:at least|≥)))|(?:percentage|proportion|"
    rf"number)s?(?= of {PEOPLE}|"
    rf" with)|{PEOPLE}|those)(?![\w-]))*"
)
_AFTER_NAME = re.compile(
    r"(?i),? (?:which|when|that (?:was|were|approached)|between (?:the|patients|groups)|"
    r"in patients treated|on (?:an? )?(?:average|mean)|occurring|calculated|obtained|"
    r"(?:as )?(?:assessed|"
    rf"measured|indicated)|adjusted|among|according|in {PEOPLE} with|"
    r"in the (?:\S+ ){1,3}(?:population|cohort|analysis))\b.*|, (?:with|as|at|in|an?|the)\b.*|"
    rf" in {COUNT}(?: patient| participant)?$| (?:at|by|through) {PERIOD}$|"
    r"(?:[ ,.(]|(?<!-)\b(?:and|or|with|of|in|for|the|an?|to|by|at|as|from|that|who|on|over|"
    r"after)\b)+$"
)
_NOT_A_NAME = re.compile(
    rf"(?i)^[^a-z]*$|^{COUNT}(?: {PERIOD}s?)?$|^(?:at|after|most|more|less|fewer|among|no|there|"
    rf"during|over|within|"
    r"from|through|outside|inside|shown|secondary$|secondary (?:end|out)\w*|non-?inferior|when|we|"
    r"this|these|they|it|both|"
    r"each|all$|total$|results?|findings?|randomi[sz]ed|"
    r"considered|determined|(?:up to|past) (?:\w+ )?\d+|period|ratio|value of|grades? [\d-]+$|"
    r"assigned|allocated|given|receiv\w+|treat(?:ed|ment)$|data|part \w$|cases and|as|"
    r"\d+ (?!h )[a-z]{1,2})(?![\w-])|^(?:(?:lower|higher|longer|shorter|similar|all|hazard|odds|"
    r"risk|rate|incidence|outcome|case|difference|reduction|frequent|common|absolute|paired|benefit|"
    r"few|rare|mild|uncommon|infrequent|"
    r"improvement|increase|decrease|annuali[sz]ed|relative|treatment|between-group|\d+%|"
    r"response(?=s)|ratio)s?(?: |"
    rf"$))+$|\b(?:analys[ie]s|{GROUP}|trends?|ratio versus|hour period$|at least$|differences?|"
    r"efficacy|effective(?:ness)?|comparison|superiority|trials?(?! (?:product|drug|regimen|interv|"
    r"treat|medic))|subgroups?|non-?inferiority|population|cohort|per[- ]protocol|"
    r"intent\w*[- ]to[- ]treat|stud(?:y|ies)$|outcomes$|probability|"
    r"(?-i:(?!ORR)[a-zA-Z]?(?:[HOR]R|MD|RD)s?|CIs?))\b|"
    rf"^[a-z]+(?:ed|ly)$|\d-?[mµμ]g\b|^(?:[\w-]+ ){{1,2}}{PEOPLE}\b|[()=:±]"
)
_ABOUT = re.compile(
    r"with respect to (.*)|"
    r"^ ?[Ff]or the [\w -]{0,30}(?:outcome|end ?point) of (?:the first )?(.*), the \w+ ratio"
)
_TOPIC = re.compile(r"(?:(?:and )?[Ff]or|In the analysis of) ([^,]{3,80}),")
_LED_TO = re.compile(r"(.{3,80} events) led to (death|(?:treatment )?discontinuation)")
_STOPPED = re.compile(
    r"\b(?:discontinued|stopped|withdrew|discontinuations)\b[^,;]{0,40}? (?:because of|due to|"
    r"owing to) (?:an? |any )?((?:[\w-]+ ){0,2}(?:events?|effects?|toxicity))"
)
_EVENTS = {"responded": "response", "relapsed": "relapse", "recovered": "recovery"}
_AS_EVENT = re.compile(
    rf"(?:^|{GAP} *)(?:had )?({'|'.join(_EVENTS)})(?=\W*$| (?:to|at|by|within) )"
)
_DIED = re.compile(
    rf"(?<!who )(?<! or )(?<! or had )\b(?:died|to die|"
    rf"(?<=and )led to death)\b(?! or)((?: (?:from|due to) [a-z -]+?(?= *(?:{GAP}|[;.]|$)))?)"
)


def without_arms(words: str, arms: tuple[TrialArm, ...]) -> str:
    """With gaps for the phrases that say whose figures are whose, and for the figures."""
    known = frozenset(["placebo", "control"]).union(*(own for arm in arms for own in arm.spellings))

    def masked(word: re.Match[str]) -> str:
        return _ARM * len(word[0]) if folded(word[0]) in known else word[0]

    for phrase in reversed(list(_ARM_PHRASE.finditer(WORD.sub(masked, words)))):
        words = words[: phrase.start()] + GAP + words[phrase.end() :]
    return _FIGURE.sub(GAP, " ".join(words.split()))


def name_in(clause: str, arms: tuple[TrialArm, ...], *, is_item: bool) -> str:
    """Its subject, if that is what occurred or was higher, or else the last thing that it names."""
    if about := _ABOUT.search(clause):
        return tidied(_ENDS_NAME.split(_BEFORE_NAME.sub("", about[1] or about[2] or ""))[0], arms)
    topic = _TOPIC.match(clause)
    name = _name_in_body(_OPENING.sub("", clause), arms, is_item=is_item)
    is_topic = topic and (not name or clause.startswith(" there", topic.end()))
    is_of_people = re.search(rf"\b(?:{PEOPLE}|those|all|remaining)\b", topic[1]) if topic else None
    return tidied(topic[1], arms) if topic and is_topic and not is_of_people else name


def _name_in_body(clause: str, arms: tuple[TrialArm, ...], *, is_item: bool) -> str:
    if led := _LED_TO.match(clause):
        return tidied(f"{led[1]} leading to {led[2]}", arms)
    clause = re.sub(r"(?<=[a-z]) or had died\b", " or death", clause)
    if died := _DIED.search(clause):
        return f"death{died[1]}"
    if verb := _AS_EVENT.search(clause):
        return _EVENTS[verb[1]]
    if stopped := _STOPPED.search(clause):
        return f"discontinuation because of {stopped[1]}"
    if (subject := _SUBJECT.match(clause)) and (name := tidied(subject[1].partition(GAP)[0], arms)):
        return name
    starts = [each.end() for each in _LEADS_TO_NAME.finditer(clause)]
    item = re.sub(rf"(?<={GAP}) (?:was|were) (?:the )?most common.*", "", clause)
    if is_item and not re.search(rf"\b{_VERB}\b|^ *with\b|^ *reduced .* by", item):
        starts = [0]
    names = [tidied(_ENDS_NAME.split(clause[start:])[0], arms) for start in starts[-6:]]
    # In "reduced death and the risk of stroke", the last name is a part of the first.
    last = next(filter(None, reversed(names)), "")
    return next(name for name in names if last in name) if last else ""


def tidied(words: str, arms: tuple[TrialArm, ...]) -> str:
    """Empty unless it can be an outcome's name."""
    name = _AFTER_NAME.sub("", _AFTER_NAME.sub("", _BEFORE_NAME.sub("", words[:300])))
    if acts := _ACTS_ON.match(name):
        return tidied(name[acts.end() :], arms)
    own = telling_words(re.sub(r"(?i)\b(?:treatment|therapy)\b", "", name))
    singular = {word.removesuffix("s") for word in own}
    is_arm = any(own <= each or singular <= each for a in arms for each in a.spellings)
    has_verb = re.search(rf"(?<!that )(?<![\w-]){_VERB}\b", name)
    is_name = telling_stems(name) and not (is_arm or has_verb or _NOT_A_NAME.search(name))
    return mid_sentence(name[:200].strip()) if is_name else ""
