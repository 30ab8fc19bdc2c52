"""A thread's facts as sets, ready to be compared with many others."""

from dataclasses import dataclass

from issuekb.index.entries import Facts, term_id
from issuekb.reading.errors.generic import is_generic
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.subject import Subject
from issuekb.reading.terms import words

_VERBS = frozenset(
    {"create", "read", "update", "delete", "creation", "deletion", "failed", "unable", "could", "cannot"}
    | {"not", "to", "for", "of", "when", "while", "or", "request", "client", "got", "unexpected"}
)


@dataclass(frozen=True, slots=True)
class Error:
    signature: Signature
    written: int
    terms: frozenset[int]
    codes: frozenset[str]
    is_generic: bool
    is_aside: bool
    """Only a comment has it, in a thread that was opened about another."""

    @property
    def cause(self) -> list[str]:
        return self.signature.cause.split()

    @property
    def things(self) -> frozenset[str]:
        """What was being worked on: the words before the cause, without the verbs."""
        context = self.signature.key.partition(" ".join(self.cause[:3]))[0].split()
        return frozenset(word for word in context if word not in _VERBS and not word.endswith("ing"))


@dataclass(frozen=True, slots=True)
class Profile:
    errors: tuple[Error, ...]
    resources: frozenset[str]
    attributes: frozenset[str]
    """Those that it names, that its plan changes, or that its first error is about."""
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
    drifts: frozenset[tuple[str, str]]
    """Each attribute that its plan changes, and how."""
    symptoms: frozenset[str]
    headline: str
    release: str
    blames_release: bool

    @classmethod
    def of(cls, facts: Facts) -> "Profile":
        terraform, subject = facts.terraform, facts.subject
        at_fault = (each.attribute.rpartition(".")[2] for each, _ in facts.errors[:1] if each.attribute)
        return cls(
            tuple(
                Error(
                    each,
                    written,
                    frozenset(map(term_id, words(each.key))),
                    frozenset(each.codes),
                    is_generic(each),
                    each.key in facts.asides,
                )
                for each, written in facts.errors
            ),
            frozenset(terraform.resources),
            frozenset((*terraform.attributes, *terraform.changes, *at_fault)),
            frozenset(terraform.changes),
            frozenset(word for name in terraform.resources for word in name.split("_")[1:]),
            subject,
            frozenset((*subject.flags, *subject.codes)),
            frozenset((*subject.flags, *subject.codes, *subject.mentioned)),
            frozenset(code for each, _ in facts.errors[:1] for code in each.codes),
            frozenset(zip(terraform.changes, terraform.directions, strict=False)),
            frozenset(facts.symptoms),
            facts.headline,
            facts.release,
            facts.blames_release,
        )
