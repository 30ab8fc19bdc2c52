"""The REST calls that issuekb makes."""

import base64
import re
from dataclasses import replace

from fake_github.world import GUARDS
from issuekb.threads import Ref

_PATH = re.compile(r"(?:/repos/(?P<name>[^/]+/[^/]+)|/repositories/(?P<id>\d+))(?P<rest>/.*)")
_NOT_FOUND = 404, {}, {"message": "Not Found"}
_FORBIDDEN = 403, {}, {"message": "Resource not accessible by integration"}


def answer(github, request, path):
    allowance = github.allowance(request.token, "core")
    if allowance.is_spent():
        return 403, {}, {"message": "API rate limit exceeded."}
    allowance.used += 1
    found = _PATH.fullmatch(path)
    repository = found and _repository(github, found)
    if not repository:
        return _NOT_FOUND
    if repository.guard:
        return 403, {}, {"message": GUARDS[repository.guard]}
    if found["name"] and found["name"].lower() != repository.name.lower():
        return _moved(github, request, repository, found["rest"])
    viewer = github.tokens[request.token]
    if request.method != "GET" and not viewer.can_write:
        return _FORBIDDEN
    match request.method, found["rest"].split("/")[1:]:
        case "GET", ["git", "blobs", oid]:
            return _FORBIDDEN if "contents" in viewer.forbidden else _blob(repository, oid)
        case "GET", ["collaborators", login, "permission"]:
            return _permission(repository, viewer, login)
        case "POST", ["issues", number, "comments" | "labels" as part]:
            return _add_to_issue(github, request, repository, int(number), part)
        case "PATCH" | "DELETE", ["issues", "comments", comment_id]:
            return _change_comment(github, request, repository, int(comment_id))
    return _NOT_FOUND


def _repository(github, found):
    if found["name"]:
        return github.find(found["name"])
    return next((each for each in github.repositories if each.id == int(found["id"])), None)


def _moved(github, request, repository, rest):
    location = f"{github.api_url}/repositories/{repository.id}{rest}"
    return 301 if request.method == "GET" else 307, {"Location": location}, {"message": "Moved Permanently"}


def _permission(repository, viewer, login):
    if not (viewer.is_bot or viewer.can_write):
        return 403, {}, {"message": "Must have push access to view collaborator permission."}
    role = repository.roles.get(login.lower(), "none" if repository.private else "read")
    if role is None:
        return _NOT_FOUND
    return 200, {}, {"permission": {"maintain": "write", "triage": "read"}.get(role, role), "role_name": role}


def _blob(repository, oid):
    text = repository.blobs().get(oid)
    if text is None:
        return _NOT_FOUND
    return 200, {}, {"sha": oid, "encoding": "base64", "content": base64.encodebytes(text.encode()).decode()}


def _add_to_issue(github, request, repository, number, part):
    if number in repository.deleted or not repository.has_issues:
        return 410, {}, {"message": "This issue was deleted"}
    if moved := repository.transferred.get(number):
        return _moved(github, request, github.find(moved.repository), f"/issues/{moved.number}/{part}")
    if number not in repository.threads:
        return _NOT_FOUND
    thread, viewer = repository.threads[number], github.tokens[request.token]
    if part == "labels":
        labels = tuple(dict.fromkeys([*thread.labels, *request.body["labels"]]))
        github.put(replace(thread, labels=labels))
        return 200, {}, [{"name": name} for name in labels]
    if thread.locked and viewer.is_bot:
        return 403, {}, {"message": "Unable to create comment because issue is locked."}
    if invalid := _invalid(request.body):
        return invalid
    return 201, {}, _comment(thread, github.comment(thread.ref, request.body["body"], viewer.login).id)


def _change_comment(github, request, repository, comment_id):
    for thread in repository.threads.values():
        if any(each.id == comment_id for each in thread.comments):
            ref = Ref(repository.name, thread.number)
            if request.method == "DELETE":
                github.delete_comment(ref, comment_id)
                return 204, {}, b""
            if invalid := _invalid(request.body):
                return invalid
            github.edit_comment(ref, comment_id, body=request.body["body"], updated_at=github.now())
            return 200, {}, _comment(thread, comment_id)
    return _NOT_FOUND


def _invalid(body):
    if 0 < len(body.get("body", "")) <= 65_536:
        return None
    errors = [{"field": "body", "message": "Body is too long (maximum is 65536 characters)"}]
    return 422, {}, {"message": "Validation Failed", "errors": errors}


def _comment(thread, comment_id):
    return {"id": comment_id, "html_url": thread.comment_url(comment_id)}
