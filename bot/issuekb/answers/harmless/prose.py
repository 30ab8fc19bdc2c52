"""Judges sentences. Every instruction must have a verb that we know, acting on something that we know."""

import re
from collections.abc import Sequence
from itertools import takewhile

from issuekb.answers.harmless import english
from issuekb.answers.harmless.moods import ADVERTISES, NEEDS, Mood, mood_of
from issuekb.answers.harmless.project import Project
from issuekb.answers.harmless.refusal import require
from issuekb.answers.harmless.topics import check_topics
from issuekb.reading.names import word_set

# What was code stands in a sentence as one of these.
STEP = "§step"
"""A setting, a flag or a command that has been accepted."""
FIELD = "§field"
"""The name of a setting, such as `max_retries`."""
VALUE = "§value"
"""A version, a number or a file."""
OWN = "§own"
"""The project or its command."""
NAME = "§name"
"""Any other word. It may be a package, a program or a resource."""

_CONTRACTION = re.compile(r"(?:n't|'(?:s|ve|d|m|re|ll))\b")
_CLAUSE_END = re.compile(r"[.!?;:,()\[\]\n—–\"]+|\s-+\s")
_WORD = re.compile(r"§?[a-z0-9][\w-]*")
_IDIOM = re.compile(
    r"""
    \b(?: (?:run|runs|ran|running)\ into | turn(?:s|ed)\ out | use[ -]cases? | (?:this|that|some|good)\ point
        | the\ following | (?:get|got|getting)\ (?:around|past) | (?:for|your|the)\ (?:quick\ )?reply
        | (?:gets?|got|getting)\ rid\ of\ (?:the|this|that)\ (?:\w+\ )?
          (?:error|warning|diff|drift|message|crash)
        | (?:every|each|on|during)\ destroy | (?:without|rather\ than|instead\ of)\ (?:deleting|removing)
        | (?:nothing|it)\ gets )\b
    """,
    re.VERBOSE,
)
"""These only look like an instruction to bring something in or take it away."""
_JOINS = frozenset({"and", "or", "but", "then", "by", "to", "after", "before", "once"})
_ASKS = english.MODALS | {"please", "try"}
_SOLVES = ADVERTISES | {"does", "did", "has"}
_ARTICLES = word_set("a an the every each")
_BE = frozenset({"be", "been", "is", "are", "was", "were", "get", "gets", "got"})
_SIGNS_OF_A_STEP = english.SETTINGS.union(
    english.ADJUSTS, english.PINS, english.BRINGS, english.CHOOSES, [STEP, FIELD]
)
_LONGEST_WITHOUT_GRAMMAR = 4
"""Words. A longer clause with no "the", "to" or "is" is a command, or in another language."""


def check_prose(prose: str, project: Project) -> bool:
    """Returns whether it tells of a step. The caller has replaced its code, flags and addresses."""
    text = _CONTRACTION.sub(lambda found: " not" if found[0] == "n't" else " is", _spelled_out(prose))
    own = {project.name, *project.commands} - english.VERBS
    has_step = False
    for clause in _CLAUSE_END.split(text):
        said = [OWN if word in own else VALUE if word.isdigit() else word for word in _WORD.findall(clause)]
        mood = mood_of(said, has_unknown_verb=_has_unknown_instruction(said))
        check_topics(clause, mood)
        for word in said:
            # Whoever offers a package of their own tends to name it after the project.
            is_namesake = len(project.name) > 3 and project.name in word and not _is_known(word)
            is_adjective = word.startswith(f"{project.name}-") and word.endswith(("ed", "specific"))
            is_namesake |= word.startswith(f"{project.name}-")
            require(is_adjective or not is_namesake, "names other software", word)
        if mood != "symptom" or not english.SOFTWARE.isdisjoint(said):
            _check_clause(said, mood)
        has_step |= not _SIGNS_OF_A_STEP.isdisjoint(said)
    return has_step


def _spelled_out(prose: str) -> str:
    text = prose.lower().replace("’", "'").replace("can't", "cannot").replace("won't", "will not")
    text = _IDIOM.sub(" see ", text)
    text = re.sub(r"\bset(?:ting)? up\b", "use", text)
    return re.sub(r"\b(?:etc|vs)\b\.?", ",", text).replace("let's", "you can")


def _check_clause(said: Sequence[str], mood: Mood) -> None:
    clause = " ".join(said)
    is_english = any(word in english.FUNCTION_WORDS or word in english.VERBS for word in said)
    require(is_english or len(said) <= _LONGEST_WITHOUT_GRAMMAR, "is not plain English", clause)
    content = [word for word in said if word not in english.FILLERS or word == "then"]
    for at, word in enumerate(content):
        before, after = content[at - 1] if at else "", content[at + 1 :]
        instruction = " ".join([word, *after])
        if word in english.TAKES_AWAY and _may_instruct(word, before):
            # "The flag has to be removed" acts on what came before.
            acted_on = _subject(content[:at]) if before in _BE else after
            require(_acts_on_a_setting(acted_on), "removes something", instruction)
        elif word in english.INSTALLS:
            require(_installs_nothing_new(content[:at], after), "installs something", instruction)
        elif word in english.PINS and _may_instruct(word, before):
            require(_acts_on_the_project(after), "pins something else", instruction)
        elif word == NAME:
            require(_is_explained(content[:at], after), "names something unknown", clause)
        elif word in english.SOFTWARE and before:
            is_described = _is_known(before) or (_is_everyday(before) and mood != "instruction")
            require(is_described and before != NAME, "names other software", f"{before} {word}")
        elif word in english.BRINGS and _may_instruct(word, before):
            require(_acts_on_the_known(after, word), "names something unknown", instruction)
        elif not _is_known(word) and _is_verb(word, content[max(0, at - 3) : at], after):
            # "It has to be shredded" acts on what came before.
            concerned = content if before in _BE else [word, *after]
            is_idle = all(_is_everyday(each) and each not in english.VALUABLES for each in concerned)
            require(is_idle, "has an unknown verb", instruction)


def _has_unknown_instruction(said: Sequence[str]) -> bool:
    return any(
        not _is_known(word) and _is_verb(word, said[max(0, at - 3) : at], said[at + 1 :])
        for at, word in enumerate(said)
    )


def _is_everyday(word: str) -> bool:
    return word != NAME and (_is_known(word) or word in english.everyday_words())


def _is_known(word: str) -> bool:
    known = (english.FUNCTION_WORDS, english.VERBS, english.THINGS, english.OPENERS)
    return word.startswith("§") or word.endswith("ly") or any(word in each for each in known)


def _may_instruct(verb: str, before: str) -> bool:
    """False for a noun, as in "the switch", and for what something else does, as in "it adds a line"."""
    is_noun = before in english.DETERMINERS - {"this", "that", "either"} and not verb.endswith("ing")
    return not is_noun and not (before and verb.endswith("s"))


def _is_verb(word: str, earlier: Sequence[str], after: Sequence[str]) -> bool:
    """Whether an unknown word stands where an instruction's verb would."""
    before = earlier[-1] if earlier else ""
    if before in _ASKS or list(earlier[-2:]) in (["need", "to"], ["have", "to"], ["had", "to"], ["is", "to"]):
        return True
    if before in _BE:
        # "It has to be nuked."
        return word.endswith(("ed", "ing")) and not {*english.MODALS, "to", "once", "after"}.isdisjoint(
            earlier
        )
    if not before:
        # A subject has its verb close behind it.
        has_own_verb = not _BE.isdisjoint(after[1:2]) and after[0] not in english.FUNCTION_WORDS
        # "Fastfix solves this" is advice to get it.
        is_advertised = bool(after) and after[0] in _SOLVES
        return is_advertised or (bool(after) and after[0] not in english.VERBS and not has_own_verb)
    following = [each for each in after[:2] if each not in english.PARTICLES][:1]
    has_object = any(each in english.OBJECTS or each.startswith("§") for each in following)
    is_placed = before in _JOINS or before in english.SUBJECTS or word.endswith("ing")
    return is_placed and has_object and before not in english.DETERMINERS


def _object(after: Sequence[str]) -> list[str]:
    """The words that a verb acts on: "the old flag" in "drop the old flag from the call"."""
    found: list[str] = []
    for word in after:
        is_link = word in english.LINKS or word in english.MODALS or word in english.SUBJECTS - {"one"}
        is_verb = word in english.TELLS and word not in english.THINGS
        if found and (is_link or (is_verb and found[-1] not in english.DETERMINERS)):
            break
        if word not in english.PARTICLES:
            found.append(word)
    return found


def _subject(earlier: Sequence[str]) -> list[str]:
    return list(takewhile(lambda word: word not in english.TELLS | english.MODALS, earlier))


def _acts_on_a_setting(after: Sequence[str]) -> bool:
    acted_on = _object(after)
    is_setting = any(word in (STEP, FIELD) for word in acted_on) or not english.SETTINGS.isdisjoint(
        acted_on[-1:]
    )
    holds_data = {"resource", "module", "key", "table", "file", "directory", "folder", "everything", "all"}
    return is_setting and holds_data.isdisjoint(acted_on) and not (NAME in acted_on and "block" in acted_on)


def _acts_on_the_project(after: Sequence[str]) -> bool:
    acted_on = _object(after)
    return _acts_on_the_known(after) or acted_on in (["the", "provider"], ["provider"])


def _is_explained(earlier: Sequence[str], after: Sequence[str]) -> bool:
    """A bare name may be a package. In an instruction it must be called a setting: "the `tier` attribute"."""
    is_setting = not (english.SETTINGS - {"line", "lines"}).isdisjoint([*earlier[-1:], *after[:1]])
    instructs = english.ADJUSTS | english.PINS | english.BRINGS | NEEDS
    is_set = list(earlier[-1:]) in (["set"], ["setting"]) or (FIELD in earlier[-2:] and earlier[-1] == "to")
    has_article = not _ARTICLES.isdisjoint(earlier[-2:]) and earlier[-1] not in english.SOFTWARE
    is_setting |= has_article and earlier[-1] not in ("line", "following")
    return is_setting or is_set or instructs.isdisjoint(earlier)


def _installs_nothing_new(earlier: Sequence[str], after: Sequence[str]) -> bool:
    """True for "install the dependencies" and "the project is installed", with no word on where from."""
    has_object = after and after[0] not in english.LINKS | english.TELLS
    subject = [word for word in earlier if word not in _BE][-1:]
    acted_on = _object(after) if has_object else subject
    is_owned = acted_on and all(word in english.ALREADY_OWNED or word == OWN for word in acted_on)
    return bool(is_owned) and {"from", "via", "using", "through", "of", "and", "by", NAME}.isdisjoint(after)


def _acts_on_the_known(after: Sequence[str], verb: str = "") -> bool:
    acted_on = _object(after)
    if not acted_on or acted_on[0] in english.LINKS or acted_on[0] in english.VERBS - english.THINGS:
        return True
    # "Replace it with X" names a second thing.
    rest = after[after.index(acted_on[-1]) + 1 :]
    if (
        list(rest[:1]) in (["with"], ["for"])
        and verb.startswith(("replac", "swap"))
        and not _acts_on_the_known(rest[1:])
    ):
        return False
    if not english.SOFTWARE.isdisjoint(acted_on[-1:]):
        return False
    if NAME in acted_on or any("-" in word for word in acted_on):
        return not english.SETTINGS.isdisjoint(acted_on) or (NAME in acted_on and acted_on[0] in _ARTICLES)
    named = [word for word in acted_on if word not in ("instead", "again", "twice")] or acted_on
    # A name takes no article. With "my", it is the writer's own work that is on offer.
    is_common_noun = named[0] in english.DETERMINERS - {"my", "our", "another"}
    is_phrase = len(named) > 1 and named[0] not in english.DETERMINERS and all(map(_is_everyday, named))
    return (
        is_common_noun
        or is_phrase
        or named[-1] in english.THINGS
        or any(word.startswith("§") for word in named[-1:] + named[:1])
    )
