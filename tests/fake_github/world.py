"""What the fake GitHub holds, and the changes that people make to it."""

import hashlib
import threading
import time
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count

from issuekb.threads import Author, Comment, Ref, timestamp

ACTIONS_TOKEN = "fake-actions-token"
APP_TOKEN = "fake-app-token"
PERSONAL_TOKEN = "fake-personal-token"
READ_ONLY_TOKEN = "fake-read-only-token"


@dataclass(frozen=True)
class Identity:
    login: str
    can_write: bool = True
    forbidden: frozenset = frozenset()
    """Permissions that the token lacks: `contents`, `issues`, `pull-requests`."""

    @property
    def is_bot(self):
        return self.login.endswith("[bot]")


@dataclass
class Repository:
    id: int
    name: str
    private: bool = False
    has_issues: bool = True
    former_names: list = field(default_factory=list)
    threads: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    deleted: set = field(default_factory=set)
    transferred: dict = field(default_factory=dict)
    events: dict = field(default_factory=dict)
    """By issue number, timeline nodes to serve after those that the thread implies."""
    private_members: set = field(default_factory=set)
    roles: dict = field(default_factory=dict)
    """By lower-case login: admin, maintain, write or triage. None is an account that no longer exists."""
    releases: list = field(default_factory=list)
    """ReleaseNotes, the oldest first. One without a time is a draft."""
    guard: str | None = None
    """What its organisation has switched on, and no token passes: `single-sign-on` or `allow-list`."""

    def blobs(self):
        return {blob_oid(text): text for text in self.files.values()}


GUARDS = {
    "single-sign-on": "Resource protected by organization SAML enforcement.",
    "allow-list": "The organization has an IP allow list enabled, and your IP address is not permitted.",
}


def blob_oid(text):
    data = text.encode()
    return hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()


class World:
    def __init__(self, threads=()):
        self.lock = threading.RLock()
        self.repositories = []
        self.tokens = {
            ACTIONS_TOKEN: Identity("github-actions[bot]"),
            APP_TOKEN: Identity("example-app[bot]"),
            PERSONAL_TOKEN: Identity("example-maintainer"),
            READ_ONLY_TOKEN: Identity("example-reader[bot]", can_write=False),
        }
        self._repository_ids = count(1)
        self._comment_ids = count(5_000_000_000)
        self._skipped = 0.0
        self.load(threads)

    def time(self):
        return time.time() + self._skipped

    def now(self):
        return timestamp(datetime.fromtimestamp(self.time(), UTC))

    def sleep(self, seconds):
        """Move this server's clock on. Give it to a client as its `sleep`, and no test has to wait."""
        self._skipped += seconds

    def find(self, name):
        wanted = name.lower()
        current = [each for each in self.repositories if each.name.lower() == wanted]
        former = [each for each in self.repositories if wanted in each.former_names]
        return next(iter(current + former), None)

    def repository(self, name):
        """The repository of that name, created if there is none."""
        return self.find(name) or self.create_repository(name)

    def create_repository(self, name):
        self.repositories.append(Repository(next(self._repository_ids), name))
        return self.repositories[-1]

    def load(self, threads):
        """Add history: threads keep their own times, so only a first or a full sync sees old ones."""
        with self.lock:
            for thread in threads:
                comments = tuple(
                    replace(each, updated_at=each.updated_at or each.created_at) for each in thread.comments
                )
                times = [thread.created_at, thread.closed_at or "", *(each.created_at for each in comments)]
                whole = replace(thread, comments=comments, updated_at=thread.updated_at or max(times))
                self.repository(thread.repository).threads[thread.number] = whole

    def put(self, thread):
        """Open or change an issue now."""
        self.load([replace(thread, updated_at=self.now())])

    def thread(self, ref):
        return self.find(ref.repository).threads[ref.number]

    def edit(self, ref, **changes):
        with self.lock:
            self.put(replace(self.thread(ref), **changes))

    def comment(self, ref, body, by="helper", association="NONE"):
        with self.lock:
            author = Author(by, by.endswith("[bot]"), association)
            added = Comment(next(self._comment_ids), body, self.now(), author, self.now())
            self.edit(ref, comments=(*self.thread(ref).comments, added))
            return added

    def edit_comment(self, ref, comment_id, **changes):
        """Edit, hide or react to a comment. As on GitHub, the issue's update time stays."""
        comments = self.thread(ref).comments
        self._set_comments(ref, [replace(c, **changes) if c.id == comment_id else c for c in comments])

    def delete_comment(self, ref, comment_id):
        self._set_comments(ref, [each for each in self.thread(ref).comments if each.id != comment_id])

    def delete(self, ref):
        with self.lock:
            del self.find(ref.repository).threads[ref.number]
            self.find(ref.repository).deleted.add(ref.number)

    def delete_repository(self, name):
        with self.lock:
            self.repositories.remove(self.find(name))

    def transfer(self, ref, name):
        with self.lock:
            source, target = self.find(ref.repository), self.repository(name)
            moved = Ref(target.name, max(target.threads, default=0) + 1)
            url = f"https://github.com/{moved.repository}/issues/{moved.number}"
            self.put(replace(source.threads.pop(ref.number), repository=name, number=moved.number, url=url))
            source.transferred[ref.number] = moved
            return moved

    def rename(self, old, new):
        with self.lock:
            repository = self.find(old)
            repository.former_names.append(repository.name.lower())
            repository.name = new
            for number, thread in repository.threads.items():
                url = thread.url.replace(f"/{old}/", f"/{new}/", 1)
                repository.threads[number] = replace(thread, repository=new, url=url)

    def _set_comments(self, ref, comments):
        with self.lock:
            self.load([replace(self.thread(ref), comments=tuple(comments))])
