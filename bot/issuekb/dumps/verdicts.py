"""The judge's paid verdicts on an issue, as the field `judge` of its record in a dump."""

from typing import Any

import msgspec

from issuekb.dumps.records import Record
from issuekb.failure import IssuekbError
from issuekb.store.judgements import PaidVerdicts


def verdict_fields(verdicts: PaidVerdicts) -> dict[str, Any]:
    return {"judge": msgspec.to_builtins(verdicts)} if verdicts != PaidVerdicts() else {}


def verdicts_from_record(record: Record) -> PaidVerdicts | None:
    try:
        return msgspec.convert(record.get("judge"), PaidVerdicts | None)
    except (msgspec.ValidationError, UnicodeError):
        raise IssuekbError("`judge` must hold verdicts as `issuekb export` writes them") from None
