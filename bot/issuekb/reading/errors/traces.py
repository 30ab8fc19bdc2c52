"""What in a crash is the program's own, and what its language's runtime says of any program."""

import re

from issuekb.patterns import regex

_FRAMES = 3
_RUNTIME_MESSAGE = regex(
    r"""nil\ pointer | nil\ map | interface\ conversion | slice\ bounds | concurrent\ map      # Go
      | goroutines\ are\ asleep | (?:of|on)\ closed\ channel
      | unwrap\ on\ none | unwrap\ on\ value | with\ overflow | char\ boundary | explicit\ panic  # Rust
      | entered\ unreachable\ code$ | assertion\ (?:failed\ )?left | already\ (?:mutably\ )?borrowed
      | capacity\ overflow | overflowed\ its\ stack
      | nonetype | object\ is\ not\ (?:subscriptable|iterable|callable) | values\ to\ unpack  # Python
      | maximum\ (?:recursion|call\ stack) | for\ nil\b
      | propert(?:y|ies)\ (?:\w+\ )?of\ (?:undefined|null) | is\ not\ (?:function|object)\b  # JavaScript
      | null\ ?(?:pointer|reference) | object\ reference\ not | indexoutof | keynotfound       # Java, .NET
      | nosuchelement | (?:invalid|class)cast | concurrentmodification
      | index\ (?:\w+\ ){0,3}out\ of\ (?:range|bounds) | divi\w+\ by\ zero | stack\ ?overflow\b(?!\ com)
      | segmentation\ (?:fault|violation) | segfault | sig(?:segv|abrt|bus|ill)\b | access\ violation
      | core\ dumped | illegal\ instruction | bus\ error | double\ free | bad_alloc | out\ of\ memory
    """,
    re.VERBOSE,
)
_GO_FRAME = regex(
    r"""(?:^|\s)(?:[\w.~%@-]++/)*+                                  # example.com/provider/internal/
        ([\w%-]++\.(?:\(\*?\w++(?:\[\.\.\.\])?\)\.|[\w.]|\[\.\.\.\])++)   # db.(*Client).read
        \((?=0x|\{|\.\.\.|…|\)|_|$)                                  # its arguments
    """,
    re.VERBOSE,
)
_GO_PLUMBING = regex(
    r"""(?<![\w/.-])(?:runtime|reflect|testing|sync|strings|strconv|internal|encoding|regexp|sort|fmt)[./]
      | terraform-plugin- | /helper/ | go-cty | google\.golang\.org
    """,
    re.VERBOSE,
)
_GO_DECORATION = regex(r"\.func\d+(?:\.\d+)*|\[\.\.\.\]|[(*)]")
# A chat or a browser turns the start of a frame into a link: [example.com/p/db.read(](http://example.com/…)
_LINK = regex(
    r"""\[([^\[\]]{1,400})\]\(https?://
        (?: (?:[^()\s]|\([^()\s]{0,200}\)){1,600}+ | [^)\s]{1,600}+ )\)   # its brackets may not pair up
    """,
    re.VERBOSE,
)
_AUTOLINK = regex(r"<https?://[^|>\s]{1,400}\|([^>]{1,400})>|https?://|\\(?=[*_(\[\])])")
_PYTHON_FRAME = regex(r"File \"[^\"]*\", line \d+, in (\w+)")
_RUST_FRAME = regex(r"\s*\d+: +(?:0x[0-9a-f]+ - )?<?([a-z_]\w*::[\w:]+)")
_RUST_PLUMBING = regex(r"(?:std|core|alloc|tokio|backtrace)::|.*unwind")
_MANAGED_FRAME = regex(r"at (?:[\w.@]{1,60}/{1,2})?([\w$`<>]++(?:\.[\w$`<>]++)++)[(\[]")
_SCRIPT_FRAME = regex(r"at (?:async |new )?([\w$.]++) \((?!node:|internal/|<anonymous>)")
_MANAGED_PLUMBING = ("java.", "javax.", "jdk.", "sun.", "kotlin.", "scala.", "System.")


def has_runtime_message(words: str) -> bool:
    """`words` are in the form of a key."""
    return bool(_RUNTIME_MESSAGE.search(words))


def go_frames(lines: list[str]) -> tuple[str, ...]:
    """Each as `package.function` or `package.Type.method`."""
    frames: list[str] = []
    for line in lines:
        if frames and line.startswith(("goroutine ", "created by ", "```")):
            break
        for found in _GO_FRAME.finditer(_AUTOLINK.sub(r"\1", _LINK.sub(r"\1", line))):
            if not _GO_PLUMBING.search(found[0]):
                frames.append(_GO_DECORATION.sub("", found[1]))
        if len(frames) >= _FRAMES:
            break
    return tuple(dict.fromkeys(frames))[:_FRAMES]


def without_package(frame: str) -> str:
    """Code moves between packages far more often than it is renamed."""
    return frame.partition(".")[2] or frame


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


def managed_frames(lines: list[str]) -> tuple[str, ...]:
    """Of Java, .NET or JavaScript, each as `Class.method`, from the lines below an exception."""
    names = (found[1] for line in lines if (found := _MANAGED_FRAME.match(line) or _SCRIPT_FRAME.match(line)))
    own = (".".join(name.split(".")[-2:]) for name in names if not name.startswith(_MANAGED_PLUMBING))
    return tuple(dict.fromkeys(own))[:_FRAMES]
