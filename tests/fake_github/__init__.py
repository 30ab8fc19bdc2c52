"""A fake GitHub: real HTTP on loopback, real GraphQL execution, and the ways in which GitHub fails.

    with FakeGitHub([thread(1), thread(2)]) as github:
        os.environ.update(github.environment())
        github.comment(Ref("example/widgets", 1), "Same here")
        github.faults.on_post.append("stored-502")

It follows GitHub's documentation and public reports. It has not been compared with the live service.
"""

from fake_github.faults import READ_FAULTS, WRITE_FAULTS
from fake_github.server import FakeGitHub
from fake_github.world import ACTIONS_TOKEN, APP_TOKEN, PERSONAL_TOKEN, READ_ONLY_TOKEN, Identity

__all__ = [
    "ACTIONS_TOKEN",
    "APP_TOKEN",
    "PERSONAL_TOKEN",
    "READ_FAULTS",
    "READ_ONLY_TOKEN",
    "WRITE_FAULTS",
    "FakeGitHub",
    "Identity",
]
