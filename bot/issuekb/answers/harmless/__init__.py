"""Decides whether a stranger's comment is so plainly harmless that we may repeat it.

Every part must be recognised: each address, line of code, command and instruction. What is not, is refused.
"""

from issuekb.answers.harmless.comments import is_plainly_harmless, objection
from issuekb.answers.harmless.project import own_commands, own_sites

__all__ = ["is_plainly_harmless", "objection", "own_commands", "own_sites"]
