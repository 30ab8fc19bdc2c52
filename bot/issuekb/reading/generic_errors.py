"""Errors that unrelated faults share, so that having one in common says nothing by itself."""

import re

from issuekb.reading.errors import Signature

_MANY_CAUSES = re.compile(
    r"deadline exceeded|context cancell?ed|time ?out|timed out|connection (?:reset|refused|closed)|no such (?:host|file)"
    r"|(?:permission|access) ?(?:is )?denied|unauthori[sz]ed|not authorized|forbidden|not ?found|already exists"
    r"|internal (?:server|error)|http5\d\d|too many requests|throttl|rate exceeded|quota|unexpected eof|out of memory"
    r"|root resource was present|unsupported (?:argument|block|attribute)|missing required|cycle|state lock"
    r"|segmentation|nil pointer dereference$|index out of (?:range|bounds)|unwrap|failed to \w+(?: \w+)?$"
)


def is_generic(signature: Signature) -> bool:
    return len(signature.key.split()) < 3 or bool(_MANY_CAUSES.search(signature.key))
