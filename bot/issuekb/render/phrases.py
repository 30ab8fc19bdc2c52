"""What the comment, the FAQ and the terminal say in the same words."""

from issuekb.answers.records import Caution, VerdictKind

CAUTIONS: dict[Caution, str] = {
    "state": "This edits Terraform state. Back it up first.",
    "destroy": "This can destroy or replace resources, and their data with them.",
    "safety": "This switches off a safety check.",
}
VERDICTS: dict[VerdictKind, str] = {
    # It also stands over "please open a support ticket", which blames nobody.
    "upstream": "A matter for upstream",
    "by-design": "By design",
    "tracked-elsewhere": "Tracked elsewhere",
}
