"""Checks our queries, and the fake's schema, against the schema that GitHub publishes."""

import os
from itertools import combinations
from pathlib import Path

import pytest
from graphql import build_schema, find_breaking_changes, parse, validate

from fake_github import graph
from issuekb.github import queries


@pytest.fixture(scope="module")
def published():
    path = os.environ.get("GRAPHQL_SCHEMA_FILE")
    if not path:
        message = "Set GRAPHQL_SCHEMA_FILE to schema.graphql of the npm package @octokit/graphql-schema."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    return build_schema(Path(path).read_text(encoding="utf-8"), assume_valid=True, no_location=True)


def every_query():
    texts = {each for each in vars(queries).values() if isinstance(each, str) and each.startswith("query ")}
    texts |= {queries.presence([1, 2]), queries.repository(0), queries.repository(2)}
    builders = [each for name, each in vars(queries.Shape).items() if callable(each) and name[0] != "_"]
    builders[builders.index(queries.Shape.comment_states)] = lambda shape: shape.comment_states([1])
    for size in range(len(queries.NEWER_FIELDS) + 1):
        for missing in combinations(queries.NEWER_FIELDS, size):
            shapes = [queries.Shape(frozenset(missing), apart) for apart in (False, True)]
            texts |= {build(shape) for build in builders for shape in shapes}
    return texts


def test_every_query_is_valid(published):
    texts = every_query()
    assert len(texts) > 100
    assert [error.message for text in texts for error in validate(published, parse(text))] == []


def test_the_fake_schema_is_a_subset(published):
    assert [change.description for change in find_breaking_changes(graph.schema(), published)] == []
