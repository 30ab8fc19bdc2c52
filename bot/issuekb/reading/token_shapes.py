"""Finds the tokens that their issuers give a known shape. The shapes come from detect-secrets."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from issuekb.patterns import regex

_DETECTORS = {
    "aws": "AWSKeyDetector",
    "discord": "DiscordBotTokenDetector",
    "github_token": "GitHubTokenDetector",
    "gitlab_token": "GitLabTokenDetector",
    "jwt": "JwtTokenDetector",
    "mailchimp": "MailchimpDetector",
    "openai": "OpenAIDetector",
    "pypi_token": "PypiTokenDetector",
    "sendgrid": "SendGridDetector",
    "slack": "SlackDetector",
    "square_oauth": "SquareOAuthDetector",
    "stripe": "StripeDetector",
    "telegram_token": "TelegramBotTokenDetector",
    "twilio": "TwilioKeyDetector",
}
"""Those that know a token by itself. Only their patterns are used: nothing is sent out to be verified."""

_NOT_IN_THE_LIBRARY = regex(
    r"""
    (?<![\w-])
    (?: gh[pousr]_\w{20,} | github_pat_\w{20,}                        # GitHub: cut short, fine-grained
      | AIza[\w-]{30,} | ya29\.[\w.-]{20,}                            # Google
      | npm_[A-Za-z0-9]{30,} | hf_[A-Za-z0-9]{30,} | pypi-Ag[\w-]{20,}
      | [sr]k[-_](?:live|test|proj|ant)[-_][\w-]{16,} | sk-[A-Za-z0-9]{32,}
      | xox[a-z]-[\w-]{10,}
      | hv[sb]\.[\w-]{20,} | \w{14}\.atlasv1\.[\w-]{20,}              # Vault, HCP Terraform
      | [\w~.-]{3}\dQ~[\w~.-]{30,} | [A-Za-z0-9+/]{86}== )            # Azure: client secret, storage key
    """,
    re.VERBOSE,
)
_LONG_WORD = regex(r"[\w.:-]{20,}+")
_NO_WORDS = regex(r"[A-Za-z0-9]{20}|(?=[A-Za-z0-9]{10})[0-9]{0,9}[A-Za-z]{1,9}[0-9]{1,9}[A-Za-z]")
_DIGEST = regex(r"(?:\w{2,10}:)?[0-9a-f.:-]+|[A-Za-z]?(?:[a-z]{2,15}+[A-Z_.:-]{0,3}+)++")
"""A commit, a UUID, a checksum, or a name such as CreateLoadBalancerListener."""
_REST = regex(r"[\w-]*+(?:\.[\w-]++)*+")
_SEARCHED = 400
"""Characters of one word. Some of the library's patterns are quadratic."""


def token_spans(text: str) -> Iterator[tuple[int, int]]:
    yield from (found.span() for found in _NOT_IN_THE_LIBRARY.finditer(text))
    for word in _LONG_WORD.finditer(text):
        # The library takes a tenth of a second to import, and most searches print nothing like a token.
        if _NO_WORDS.search(word[0]) and not _DIGEST.fullmatch(word[0]):
            for shape in _shapes():
                for found in shape.finditer(word[0][:_SEARCHED]):
                    start, rest = word.start() + found.start(), _REST.match(word[0], found.end())
                    if rest and not word[0][found.start() - 1 : found.start()].isalpha():
                        yield start, word.start() + rest.end()


@cache
def _shapes() -> list[re.Pattern[str]]:
    modules = {name: import_module(f"detect_secrets.plugins.{name}") for name in _DETECTORS}
    return [
        shape for name, detector in _DETECTORS.items() for shape in getattr(modules[name], detector).denylist
    ]
