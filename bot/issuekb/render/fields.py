"""Answers as the JSON that `show` and `workarounds` print."""

from issuekb.problems.records import Advice, Answer


def workaround_fields(workaround: Advice) -> dict[str, object]:
    return {
        "repository": workaround.issue.repository,
        "number": workaround.issue.number,
        "comment_id": workaround.comment_id,
        "text": workaround.text,
        "url": workaround.url,
        "author": workaround.author,
        "by_maintainer": workaround.by_maintainer,
        "confirmations": workaround.confirmations,
        "endorsed": workaround.endorsed,
        "score": workaround.score,
        "cautions": list(workaround.cautions),
        "link_only": workaround.link_only,
        "partial": workaround.partial,
        "pinned": workaround.pinned,
        "kind": workaround.kind,
        "failures": workaround.failures,
        "standing": workaround.standing,
        "doubts": list(workaround.doubts),
    }


def answer_fields(answer: Answer) -> dict[str, object]:
    fix, verdict = answer.named_release, answer.verdict
    return {
        "repository": answer.issue.repository,
        "number": answer.issue.number,
        "errors": list(answer.errors),
        "resources": list(answer.resources),
        "versions": list(answer.versions),
        "official": answer.official,
        "answer": answer.lead and workaround_fields(answer.lead),
        "workarounds": [workaround_fields(each) for each in answer.workarounds],
        "fixed_in": answer.fixed_in.version if answer.fixed_in else None,
        "possibly_fixed_in": answer.possibly_fixed_in.version if answer.possibly_fixed_in else None,
        "planned_for": answer.planned.version if answer.planned else None,
        "said_fixed": answer.said_fixed,
        "fix_source": fix
        and {"evidence": fix.evidence, "url": fix.url, "entry": fix.entry, "backports": list(fix.backports)},
        "unreleased": str(answer.unreleased.pull_request) if answer.unreleased else None,
        "open_pull_request": str(answer.proposed.pull_request) if answer.proposed else None,
        "verdict": verdict
        and {
            "kind": verdict.kind,
            "text": verdict.quote,
            "url": verdict.url,
            "author": verdict.author,
            "comment_id": verdict.comment_id,
        },
        "see_instead": str(answer.see_instead) if answer.see_instead else None,
        "solved_elsewhere": answer.solved_elsewhere and answer.solved_elsewhere.url,
        "links": [str(each) for each in answer.links],
    }
