"""Errors that unrelated faults share, so that having one in common says nothing by itself."""

import re

from issuekb.reading.errors.signatures import Signature

_MANY_CAUSES = re.compile(
    r"deadline exceeded|context cancell?ed|time ?out|timed out|connection (?:reset|refused|closed)"
    r"|(?:permission|access) ?(?:is )?denied|unauthori[sz]ed|not authorized|authorizationfailed|forbidden"
    r"|no such (?:host|file)|not ?found|already exists|internal ?(?:server|error)|http5\d\d|unexpected eof"
    r"|too many requests|throttl|(?:rate|quota|limit) ?exceeded|out of memory|root resource was present"
    r"|unsupported (?:argument|block|attribute)|missing required|^cycle|state lock|segmentation|unwrap"
    r"|nil pointer dereference$|index out of (?:range|bounds)|failed to \w+(?: \w+)?$"
)


def is_generic(signature: Signature) -> bool:
    return len(signature.key.split()) < 3 or bool(_MANY_CAUSES.search(signature.key))
