"""The config file: what it can say, where it is, and how it is checked."""

from issuekb.config.loading import load_config
from issuekb.config.settings import (
    DEFAULT_MODEL,
    CommentRef,
    CommentSettings,
    Config,
    Curation,
    FaqHeading,
    FaqSettings,
    OfficialAnswer,
    Thresholds,
)

__all__ = [
    "DEFAULT_MODEL",
    "CommentRef",
    "CommentSettings",
    "Config",
    "Curation",
    "FaqHeading",
    "FaqSettings",
    "OfficialAnswer",
    "Thresholds",
    "load_config",
]
