"""How much input we take. Past a limit we refuse; below it, time is linear."""

MEGABYTE = 1 << 20

BODY_CHARACTERS = MEGABYTE  # four times what GitHub accepts
LOG_BYTES = 256 * MEGABYTE
DUMP_LINE_BYTES = 64 * MEGABYTE
CHANGELOG_CHARACTERS = DUMP_LINE_BYTES // 8  # so that it fits a line of an export, escaped
NESTING = 100
