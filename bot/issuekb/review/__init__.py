"""The review: open questions for a maintainer, and what the decisions on them show."""
