"""What the training and benchmark commands share."""

from pathlib import Path

import click

from issuekb.failure import IssuekbError

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class Command(click.Command):
    """Gives an expected failure as one message."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except IssuekbError as error:
            raise click.ClickException(str(error)) from error
