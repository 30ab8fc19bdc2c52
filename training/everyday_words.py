"""Lists the words that every tracker uses: `python -m training.everyday_words DUMP...`.

The trust rules take any other word for a name, which may be a package or a program.
"""

import re
from collections import Counter
from pathlib import Path

import click

from issuekb.answers.harmless.english import EVERYDAY_WORDS
from issuekb.dumps.files import read_threads
from training.command import Command

_FEWEST_COMMENTS = 3
_FEWEST_TRACKERS = 3
_CODE = re.compile(r"```.*?```|`[^`\n]*`|https?://\S+|@[\w-]+", re.DOTALL)
_WORD = re.compile(r"(?<![\w./-])[a-z]{1,20}(?![\w/-])")
"""In lower case only, which leaves out most names of people and products."""


def used_words(dump: Path) -> set[str]:
    bodies = (comment.body for thread in read_threads(dump) for comment in thread.comments)
    used = Counter(word for body in bodies for word in set(_WORD.findall(_CODE.sub(" ", body))))
    return {word for word, count in used.items() if count >= _FEWEST_COMMENTS}


@click.command(cls=Command)
@click.argument("dumps", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(dumps: tuple[Path, ...]) -> None:
    trackers = Counter(word for dump in dumps for word in used_words(dump))
    words = sorted(word for word, count in trackers.items() if count >= _FEWEST_TRACKERS)
    EVERYDAY_WORDS.write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
    click.echo(f"Wrote {len(words):,} words to {EVERYDAY_WORDS}.", err=True)


if __name__ == "__main__":
    main()
