"""How much input we take. Past a limit we refuse or cut; below it, time is linear."""

MEGABYTE = 1 << 20

BODY_CHARACTERS = MEGABYTE  # four times what GitHub accepts
COMMENT_CHARACTERS = 65_536  # the most that GitHub takes
LOG_BYTES = 256 * MEGABYTE
DUMP_LINE_BYTES = 64 * MEGABYTE
# Of one repository, all together. They must fit one line of an export.
CHANGELOG_CHARACTERS = DUMP_LINE_BYTES // 8
RELEASE_NOTE_CHARACTERS = DUMP_LINE_BYTES // 32
GUIDE_CHARACTERS = DUMP_LINE_BYTES // 32
NESTING = 100
