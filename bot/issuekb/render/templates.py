"""The one set-up of Jinja. Each feature keeps its wording in its own `templates` folder."""

from collections.abc import Callable

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from issuekb.render import phrases, quoting


def templates_of(package: str, **filters: Callable[..., object]) -> Environment:
    """HTML and XML are escaped. Into Markdown, users' text enters through a filter."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=select_autoescape(["html", "xml"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.globals.update(phrases=phrases)
    environment.filters.update(code=quoting.code, label=quoting.label, traceless=quoting.without_backlink)
    environment.filters.update(filters)
    return environment
