"""The FAQ's templates, and the filters through which issue text enters them."""

import re
from functools import cache

from jinja2 import Environment

from issuekb.faq.chart import bars, day
from issuekb.faq.entries import title_of
from issuekb.faq.folder import SIGNATURE
from issuekb.render.markup import issue_address, to_html, web_address
from issuekb.render.quoting import quote
from issuekb.render.templates import templates_of

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def render(template: str, **values: object) -> str:
    return _UNPRINTABLE.sub("", _environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    environment = templates_of(
        "issuekb.faq",
        bars=bars,
        counted=lambda count, noun: f"{count:,} {noun}{'' if count == 1 else 's'}",
        day=day,
        issue_address=issue_address,
        quote=quote,
        title_of=title_of,
        to_html=to_html,
        web_address=web_address,
    )
    environment.globals.update(signature=SIGNATURE)
    return environment
