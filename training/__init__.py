"""Makes the files in bot/issuekb/models/. It is not part of the wheel."""
