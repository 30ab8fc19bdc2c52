"""Updates everything that is derived from the stored threads."""

import math

from issuekb.config import Config
from issuekb.index.build import Indexed, build
from issuekb.progress import Progress, silent
from issuekb.store.source import Store


def refresh(
    store: Store, config: Config, progress: Progress = silent, deadline: float | None = None
) -> Indexed:
    return build(store, config.model, progress, math.inf if deadline is None else deadline)
