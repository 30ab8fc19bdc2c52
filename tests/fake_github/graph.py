"""The GraphQL endpoint: validates, charges for and executes a query, and words errors as GitHub does."""

import re
from functools import cache
from pathlib import Path

from graphql import GraphQLError, build_schema, execute_sync, get_variable_values, parse, validate

from fake_github.cost import measure
from fake_github.faults import REPLIES
from fake_github.resolvers import View

_TIMEOUT_PENALTY = 2
_WORDING = (
    (r"Cannot query field '(\w+)' on type '(\w+)'.*", r"Field '\1' doesn't exist on type '\2'"),
    (r"Unknown argument '(\w+)' on field '\w+\.(\w+)'.*", r"Field '\2' doesn't accept argument '\1'"),
)


@cache
def schema(lacking=frozenset()):
    """The schema, without the fields and arguments that an older server lacks."""
    built = build_schema(Path(__file__).with_name("schema.graphql").read_text(encoding="utf-8"))
    for kind in built.type_map.values():
        fields = getattr(kind, "fields", {})
        for name in lacking:
            fields.pop(name, None)
            for field in fields.values():
                getattr(field, "args", {}).pop(name, None)
    return built


@cache
def _checked(text, lacking):
    document = parse(text)
    return document, validate(schema(lacking), document)


def answer(github, request):
    lacking, variables = frozenset(github.lacking), request.body.get("variables") or {}
    try:
        document, errors = _checked(request.body["query"], lacking)
        if errors:
            return _failed(errors)
        operation = document.definitions[0]
        values = get_variable_values(schema(lacking), operation.variable_definitions or (), variables)
        if isinstance(values, list):
            return _failed(values)
        cost = measure(schema(lacking), operation, values, github.reaction_counts_cost)
    except GraphQLError as error:
        return _failed([error])
    allowance = github.allowance(request.token, "graphql")
    if allowance.is_spent():
        return 200, {}, {"errors": [{"type": github.limit_error, "message": "API rate limit exceeded."}]}
    too_slow = github.timeout_above_nodes is not None and cost.nodes > github.timeout_above_nodes
    request.points = cost.points + _TIMEOUT_PENALTY * too_slow
    allowance.used += request.points
    if too_slow:
        return REPLIES["502"]
    root = View(github, github.tokens[request.token]).root(cost.points)
    result = execute_sync(schema(lacking), document, root, variable_values=variables)
    errors = {"errors": [_error(each) for each in result.errors]} if result.errors else {}
    return 200, {}, {"data": result.data, **errors}


def _failed(errors):
    return 200, {}, {"errors": [_error(each) for each in errors]}


def _error(error):
    message = error.message
    for pattern, wording in _WORDING:
        message = re.sub(pattern, wording, message)
    return {"message": message, "path": error.path or [], **(error.extensions or {})}
