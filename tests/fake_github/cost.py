"""What a query costs, by GitHub's documented formula, and the limits on its size."""

from dataclasses import dataclass

from graphql import FieldNode, GraphQLError, get_argument_values, get_named_type

NODE_LIMIT = 500_000


@dataclass
class Cost:
    fetches: int = 0
    nodes: int = 0

    @property
    def points(self):
        return max(1, int(self.fetches / 100 + 0.5))


def measure(schema, operation, variables, counts_cost):
    """One fetch for each connection and each possible parent, assuming that every page is full."""
    cost = Cost()

    def walk(parent, selections, parents):
        for selection in selections.selections:
            if not isinstance(selection, FieldNode):
                walk(schema.type_map[selection.type_condition.name.value], selection.selection_set, parents)
            elif selection.selection_set:
                field = parent.fields[selection.name.value]
                kind, arguments = get_named_type(field.type), get_argument_values(field, selection, variables)
                size = _size(selection, kind, arguments)
                if kind.name.endswith("Connection") and (size or counts_cost):
                    cost.fetches += parents
                    cost.nodes += parents * size
                walk(kind, selection.selection_set, parents * (size or 1))

    walk(schema.query_type, operation.selection_set, 1)
    if cost.nodes > NODE_LIMIT:
        raise refusal("MAX_NODE_LIMIT_EXCEEDED", f"This query requests up to {cost.nodes:,} possible nodes.")
    return cost


def _size(selection, kind, arguments):
    size = len(arguments["ids"]) if "ids" in arguments else arguments.get("first", arguments.get("last"))
    if size is None:
        wanted = {
            each.name.value for each in selection.selection_set.selections if isinstance(each, FieldNode)
        }
        if kind.name.endswith("Connection") and wanted != {"totalCount"}:
            raise refusal("MISSING_PAGINATION_BOUNDARIES", "You must provide a `first` or `last` value.")
        return 0
    if not 1 <= size <= 100:
        raise refusal("EXCESSIVE_PAGINATION", f"Requesting {size} records exceeds the limit of 100 records.")
    return size


def refusal(kind, message, **more):
    return GraphQLError(message, extensions={"type": kind, **more})
