"""One report of a problem, read only as far as an answer needs. What the config hides is left out here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from issuekb.comments.assessment import Assessed, ReadByNetwork, assess
from issuekb.comments.model import Model, shipped_model
from issuekb.comments.posts import Post, body_post, comment_posts, whole_report
from issuekb.comments.replies import Reception
from issuekb.config import CommentRef, Curation
from issuekb.problems.records import visible
from issuekb.reading.marks import Redirect, redirects
from issuekb.reading.terraform.facts import TerraformFacts, terraform_facts
from issuekb.reading.versions import Version, reported_version
from issuekb.threads import Ref, Thread


@dataclass(frozen=True)
class Member:
    stored: Thread
    curation: Curation
    network: ReadByNetwork
    model: Model | None = None
    """In place of the shipped one."""
    is_stored: Callable[[Ref], object] = bool

    @cached_property
    def thread(self) -> Thread:
        return visible(self.stored, self.curation)

    @cached_property
    def posts(self) -> list[Post]:
        return [each for each in self._every_comment if self._is_shown(each)]

    @cached_property
    def assessed(self) -> list[Assessed]:
        """Hidden comments are assessed too and then dropped, so that a reply to one stays about that one."""
        body = body_post(self.stored, self.curation)
        posts = [*filter(None, [body]), *self._every_comment]
        found = assess(self.stored, posts, self.model or shipped_model(), self.network)
        read = {each.post.comment_id for each in found}
        unread = [each for each in self._every_comment if each.comment_id not in read]
        if not body and CommentRef(self.stored.ref, None) in self.curation.pin:
            unread.append(whole_report(self.stored, self.curation))
        found += [Assessed(each, 0, 0, "workaround", Reception()) for each in unread]
        return [each for each in found if self._is_shown(each.post)]

    @cached_property
    def facts(self) -> TerraformFacts:
        return terraform_facts(self.thread.title, self.thread.body)

    @cached_property
    def version(self) -> Version | None:
        return reported_version(self.thread.report, self.thread.repository)

    @cached_property
    def marks(self) -> Sequence[Redirect]:
        found = redirects(self.thread, self.curation)
        meant = (it for it in found if it.kind != "pointer" or self.is_stored(it.target))
        return [it for it in meant if it.target not in self.curation.ignore_issues]

    @property
    def redirect(self) -> Redirect | None:
        """Where it was closed in favour of."""
        return self.marks[-1] if self.marks and self.thread.state == "closed" else None

    def is_pinned(self, post: Post) -> bool:
        return self._is_in(post, self.curation.pin) or bool(post.comment and post.comment.pinned)

    def pin_holds(self, post: Post) -> bool:
        """Nothing says when the config's pin was made, so any edit may have come after it."""
        comment, is_in_config = post.comment, self._is_in(post, self.curation.pin)
        if comment is None:
            return is_in_config and not self.thread.edited_at
        return comment.pin_holds or (is_in_config and not comment.edited_after(comment.created_at))

    @cached_property
    def _every_comment(self) -> list[Post]:
        return comment_posts(self.stored, self.curation)

    def _is_shown(self, post: Post) -> bool:
        return not self._is_in(post, self.curation.hide)

    def _is_in(self, post: Post, listed: Sequence[CommentRef]) -> bool:
        return bool(listed) and CommentRef(self.stored.ref, post.comment_id) in listed
