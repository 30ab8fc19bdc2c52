"""The first frames of a crash that belong to the program, and not to its language's runtime."""

import re

_FRAMES = 3
_GO_FRAME = re.compile(
    r"(?:^|\s)(?:[\w.~%-]++/)*+([\w%-]++\.(?:\(\*?\w++\)\.|[\w.]|\[\.\.\.\])++)\((?=0x|\{|\.\.\.|\))"
)
_GO_PLUMBING = re.compile(
    r"(?<![\w/.-])(?:runtime|reflect|testing|sync|strings|strconv)[./]|terraform-plugin-|/helper/|go-cty|google\.golang\.org"
)
_PYTHON_FRAME = re.compile(r"File \"[^\"]*\", line \d+, in (\w+)")
_RUST_FRAME = re.compile(r"\s*\d+: +(?:0x[0-9a-f]+ - )?<?([a-z_]\w*::[\w:]+)")
_RUST_PLUMBING = re.compile(r"(?:std|core|alloc|rt|sys|tokio|backtrace|panicking)::|.*(?:_bug|::bug|unwind)")


def go_frames(lines: list[str]) -> tuple[str, ...]:
    frames: list[str] = []
    for line in lines:
        for found in _GO_FRAME.finditer(line):
            if not _GO_PLUMBING.search(found[0]):
                frames.append(re.sub(r"\.func\d+(?:\.\d+)*|[(*)]", "", found[1]))
        if len(frames) >= _FRAMES or (frames and not line.strip()):
            break
    return tuple(dict.fromkeys(frames))[:_FRAMES]


def python_frames(lines: list[str]) -> tuple[str, ...]:
    """Innermost first, from the lines above an exception."""
    frames = []
    for line in reversed(lines):
        if "Traceback (most" in line:
            break
        frames += _PYTHON_FRAME.findall(line)
    return tuple(dict.fromkeys(frames))[:_FRAMES]


def rust_frames(lines: list[str]) -> tuple[str, ...]:
    names = (found[1] for line in lines if (found := _RUST_FRAME.match(line)))
    own = (re.sub(r"::h\w{16,}$|:+$", "", name) for name in names if not _RUST_PLUMBING.match(name))
    return tuple(dict.fromkeys(own))[:_FRAMES]
