"""Builders of invented threads, and a way to run the command line."""

from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from click.testing import CliRunner

from issuekb.cli.main import main
from issuekb.config import Config
from issuekb.sync.refresh import refresh
from issuekb.threads import Author, Comment, Thread, timestamp

REPO = "example/widgets"
_comment_ids = count(3_000_000_000)


def day(n):
    return timestamp(datetime(2024, 1, 1) + timedelta(days=n))


def comment(body, by="helper", association="NONE", **fields):
    author = Author(by, by.endswith("[bot]"), association)
    return Comment(
        **{"id": next(_comment_ids), "body": body, "created_at": day(0), "author": author, **fields}
    )


def thread(number, title="A title", body="", comments=(), by="reporter", repository=REPO, **fields):
    """A thread opened on day `number`."""
    url = f"https://github.com/{repository}/issues/{number}"
    defaults = {"created_at": day(number), "url": url, "author": Author(by)}
    return Thread(repository, number, title, body=body, comments=tuple(comments), **{**defaults, **fields})


def run(*arguments, **options):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False, **options)


def curate(settings, repository="example/terraform-provider-nimbus"):
    """Write a config with this curation, for the sample tracker unless another is named."""
    Path("issuekb.toml").write_text(f'repository = "{repository}"\n[curation]\n{settings}\n')


def index(store, *threads, config=None):
    """Store threads and derive everything from them."""
    store.save_threads(threads)
    return refresh(store, config or Config())
