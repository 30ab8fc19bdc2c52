"""How a check ends the reading of a comment."""


class NotRecognised(Exception):
    """Its message says which part could not be recognised as harmless."""


def require(condition: object, what: str, text: str) -> None:
    if not condition:
        raise NotRecognised(f"{what}: {text[:80]}")
