"""Reads what someone typed or piped into the questions that it asks."""

import re
from dataclasses import dataclass

from issuekb.reading.errors.signatures import Signature, signatures
from issuekb.reading.output import without_colour
from issuekb.reading.prose import writing
from issuekb.reading.terms import words
from issuekb.reading.terraform.facts import terraform_facts

LONGEST_TEXT = 20_000
"""Anything longer is a log, of which only the errors are searched for."""

_MOST_TERMS = 32
_TERM_CHARACTERS = 200
_QUOTED = re.compile(r'(?<!\S)["“]([^"“”\n]+)["”](?!\S)')
_TERM = re.compile(r"[^\W_]+(?:(?:[-_.']|::)[^\W_]+)*")
_SYMBOLS = {
    "tilde": "~",
    "asterisk": "*",
    "caret": "^",
    "backslash": "\\",
    "ampersand": "&",
    "semicolon": ";",
    "underscore": "_",
    "backtick": "`",
    "exclamation": "!",
    "dollar": "$",
}
"""A reporter pastes the sign, and whoever looks for the report later types its name."""
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Query:
    text: str
    terms: tuple[str, ...]
    """Words and identifiers, each of which counts for a result."""
    phrases: tuple[str, ...] = ()
    """What was put in quotes, which a result must hold."""
    error: Signature | None = None
    is_typed: bool = False
    """From memory, and not quoted or pasted. Any of its words may be wrong."""

    @property
    def meaning(self) -> str:
        """What the encoder reads."""
        signs = (_SYMBOLS.get(term.removesuffix("s")) for term in self.terms)
        return " ".join([self.text, *filter(None, signs)])


def read_queries(text: str) -> tuple[Query, ...]:
    """One for each distinct error. Text without an error is one query, unless it is empty or a long log."""
    if len(text) > LONGEST_TEXT:
        return tuple(map(_error_query, signatures(text)))
    text = _SURROGATE.sub("\ufffd", without_colour(text)).strip()
    errors = () if _QUOTED.fullmatch(text) else signatures(text)
    # In a typed line, the words around a stock phrase count too: "nimbus_db Root object was present".
    if errors and ("\n" in text or ": " in text):
        return tuple(map(_error_query, errors))
    line = " ".join(text.split())
    if not line:
        return ()
    if "\n" in text:
        return (_passage_query(text),)
    if whole := _QUOTED.fullmatch(line):
        line, quoted = whole[1], [whole[1]]
    else:
        # In a pasted message, what stands in quotes is the asker's own name for something.
        quoted = [each for each in _QUOTED.findall(line) if " " in each] if ": " not in line else []
    phrases = tuple(each for each in quoted if _TERM.search(each))[:_MOST_TERMS]
    # People often copy a message without the word before it.
    error = next(iter(errors or signatures(f"Error: {line}")), None)
    return (Query(line, terms_of(line), phrases, error, is_typed=not phrases),)


def _passage_query(text: str) -> Query:
    """A plan or a report. Only its start can count, so what it is about is moved there."""
    facts, written = terraform_facts("", text), writing(text)
    gist = " ".join([*facts.resources, *facts.attributes, *facts.changes, written.prose, written.pasted])
    return Query(" ".join(gist.split() or text.split()), terms_of(gist))


def _error_query(error: Signature) -> Query:
    """The key has lost the names and ids that are the asker's own, so its words are the ones to look for."""
    terms = terms_of(" ".join([error.resource or "", *error.codes, error.key]))
    return Query(_SURROGATE.sub("\ufffd", error.text), terms, error=error)


def terms_of(text: str) -> tuple[str, ...]:
    found = list(dict.fromkeys(each[:_TERM_CHARACTERS] for each in _TERM.findall(text.lower())))
    # A hash or a long number is noise in a message, but the point of a short query.
    telling = [each for each in found if words(each) or (len(found) < 5 and not each.isalpha())]
    return tuple(telling or found)[:_MOST_TERMS]
