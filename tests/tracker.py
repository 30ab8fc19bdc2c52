"""A small invented tracker that has nothing to do with Terraform."""

from support import thread

LOCKED = "error: cannot rename cache entry: the file is locked by another process"
ORIGINAL = thread(
    1,
    "Parallel builds fail on Windows with a locked cache file",
    f"Running two builds at once on Windows fails while the cache entry is being renamed."
    f"\n\n```\n{LOCKED}\n```",
    by="example-ana",
)
OTHERS = [
    thread(2, "Add a dark theme to the dashboard", "The white page hurts at night.", by="example-bo"),
    thread(3, "Typo in the install guide", "The second heading says 'instal'.", by="example-cy"),
    thread(4, "Support YAML config files", "We would like to write settings as YAML.", by="example-di"),
    thread(5, "Progress bar flickers over SSH", "It redraws the whole screen each tick.", by="example-ed"),
]
REPEAT = thread(
    30,
    "Cache file is locked when builds run in parallel on Windows",
    f"Our Windows CI starts several builds in parallel and one of them fails:\n\n```\n{LOCKED}\n```",
    by="example-flo",
)


def failure(number, resource, error, title=None, **fields):
    """A report of a provider's error."""
    body = (
        f"terraform apply fails.\n\n```\nError: {error}\n\n  with {resource}.main,\n"
        f'  on main.tf line 3, in resource "{resource}" "main":\n```'
    )
    return thread(number, title or f"{resource} cannot be applied", body, by=f"example-{number}", **fields)
