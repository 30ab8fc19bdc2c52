"""A thread's facts as sets, ready to be compared with many others."""

from dataclasses import dataclass

from issuekb.index.entries import Facts, term_id
from issuekb.reading.errors.generic import is_generic
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.subject import Subject
from issuekb.reading.terms import words


@dataclass(frozen=True, slots=True)
class Error:
    signature: Signature
    written: int
    terms: frozenset[int]
    codes: frozenset[str]
    is_distinctive: bool


@dataclass(frozen=True, slots=True)
class Profile:
    errors: tuple[Error, ...]
    resources: frozenset[str]
    attributes: frozenset[str]
    """Those it names and those its plan changes."""
    changes: frozenset[str]
    resource_words: frozenset[str]
    """Without the provider's prefix. Sibling resources share most of them."""
    subject: Subject
    headline_options: frozenset[str]
    """The flags and codes of the title."""
    options: frozenset[str]
    """Those of the whole report."""
    error_codes: frozenset[str]
    """Those of its first error."""

    @classmethod
    def of(cls, facts: Facts) -> "Profile":
        terraform, subject = facts.terraform, facts.subject
        return cls(
            tuple(
                Error(
                    each,
                    written,
                    frozenset(map(term_id, words(each.key))),
                    frozenset(each.codes),
                    not is_generic(each),
                )
                for each, written in facts.errors
            ),
            frozenset(terraform.resources),
            frozenset((*terraform.attributes, *terraform.changes)),
            frozenset(terraform.changes),
            frozenset(word for name in terraform.resources for word in name.split("_")[1:]),
            subject,
            frozenset((*subject.flags, *subject.codes)),
            frozenset((*subject.flags, *subject.codes, *subject.mentioned)),
            frozenset(code for each, _ in facts.errors[:1] for code in each.codes),
        )
