"""The examples in the comments of verbose patterns are true."""

import re

import pytest

from issuekb.reading import blocks, prose, sections, terms
from issuekb.reading.cues import CUES, cues_in

VERBOSE_PATTERNS = {
    f"{module.__name__}.{name}": value
    for module in (blocks, prose, sections, terms)
    for name, value in vars(module).items()
    if getattr(value, "flags", 0) & re.VERBOSE
}


def comments(pattern):
    return re.findall(r"(?:^|\s)# (.*)", pattern.pattern)


def examples(pattern):
    return [each for comment in comments(pattern) for each in re.findall(r'"([^"]+)"', comment)]


def counterexamples(pattern):
    return [each for comment in comments(pattern) for each in re.findall(r"but not: (.+)", comment)]


@pytest.mark.parametrize("name", CUES)
def test_a_cue_finds_its_examples_and_not_its_counterexamples(name):
    assert examples(CUES[name])
    assert [each for each in examples(CUES[name]) if name not in cues_in(each)] == []
    assert [each for each in counterexamples(CUES[name]) if name in cues_in(each)] == []


@pytest.mark.parametrize("name", VERBOSE_PATTERNS)
def test_a_pattern_finds_its_examples_and_not_its_counterexamples(name):
    pattern = VERBOSE_PATTERNS[name]
    assert examples(pattern)
    assert [each for each in examples(pattern) if not pattern.search(each)] == []
    assert [each for each in counterexamples(pattern) if pattern.search(each)] == []
