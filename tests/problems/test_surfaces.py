"""Every surface presents the same record, so no thread can make two of them disagree."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from issuekb.cleanup.commands import close_command
from issuekb.config import Config, load_config
from issuekb.faq.collection import collect
from issuekb.faq.markdown_page import write_markdown_page
from issuekb.faq.site import write_site
from issuekb.mcp.tools import Tools
from issuekb.render.fields import answer_fields
from issuekb.review.questions import AnswerQuestion, CleanupQuestion, open_questions
from issuekb.store.database import open_store
from issuekb.threads import Thread
from issuekb.triage.suggestion import suggest
from support import REPO, comment, day, index, run
from tracker import LOCKED, ORIGINAL, OTHERS, REPEAT

RELEASED = "## 2.4.0 (2024-01-10)\n\n- {}\n"
WORKAROUND = "As a workaround, pass `--private-cache`:\n\n```\nwidgets build --private-cache\n```"
PASSWORD = "xK9fQ2mZ7vLp"

FIXED = r'[Ff]ixed in (?:\*\*)?2\.4\.0|"fixed_in": ?"2\.4\.0"'
STEP = "--private-cache"
CLOSABLE = r"gh issue close 1\b"
LINKED = r"widgets/issues/1\b"

COMMENTS = {"triage", "preview"}
ANSWERING = {*COMMENTS, "search", "show", "answers", "site", "markdown", "review", "mcp"}
EVERY = {*ANSWERING, "clean-up"}


def maintainer(body, on=2, **fields):
    return comment(body, by="example-ann", association="OWNER", created_at=day(on), **fields)


def user(body, on=3, by=ORIGINAL.author.login):
    return comment(body, by=by, created_at=day(on))


def original(*comments, **fields):
    """Two more people have met it, so it is worth an entry and a question."""
    joined = [user("Same here.", 1.5, name) for name in ("example-gil", "example-hal")]
    return replace(ORIGINAL, comments=(*joined, *comments), **fields)


@dataclass(frozen=True)
class Case:
    thread: Thread
    claim: str
    made_by: set
    """The surfaces that make the claim. If there are none, no surface may."""
    changelog: str = RELEASED.format("Add a dark theme (#2)")
    curation: str = ""
    among: set | None = None
    """The surfaces to ask, where others have their own reason to say the same words."""


NAMES_A_RELEASE = maintainer("This was fixed in 2.4.0.", 11, id=77)
ASKS = maintainer("Does each build get its own cache?")
CLOSED = {"state": "closed", "closed_at": day(9)}
CASES = {
    "control: a maintainer names the release": Case(original(NAMES_A_RELEASE), FIXED, EVERY),
    "a maintainer doubts the release": Case(
        original(maintainer("I doubt this was fixed in 2.4.0.", 11)), f"{FIXED}|{CLOSABLE}", set()
    ),
    "the comment that names the release is hidden": Case(
        original(NAMES_A_RELEASE), f"{FIXED}|{CLOSABLE}", set(), curation='hide = ["1#issuecomment-77"]'
    ),
    "control: a workaround": Case(original(maintainer(WORKAROUND)), STEP, ANSWERING),
    "a workaround is taken back": Case(
        original(maintainer(WORKAROUND), maintainer("That flag was removed again.", 4)), STEP, set()
    ),
    "thanks that only sound like taking back": Case(
        original(maintainer(WORKAROUND), user("Thanks, I removed it and that worked.")), STEP, ANSWERING
    ),
    "control: a changelog line": Case(
        original(**CLOSED),
        FIXED,
        ANSWERING,
        RELEASED.format("Fix locked cache files on Windows (#1)"),
    ),
    "a changelog line about the docs": Case(
        original(**CLOSED), FIXED, set(), RELEASED.format("Add a note on locked cache files to the docs (#1)")
    ),
    "control: the reporter is done": Case(
        original(ASKS, user("It does now. This is fixed, and can be closed.")),
        CLOSABLE,
        {"clean-up", "review"},
    ),
    "the reporter says that it is not done": Case(
        original(ASKS, user("It's not done that way currently.")),
        CLOSABLE,
        set(),
    ),
    "control: a title": Case(
        original(NAMES_A_RELEASE, title=f"{ORIGINAL.title} at night"), "file at night", EVERY
    ),
    "a password in a title": Case(
        original(NAMES_A_RELEASE, title=f"{ORIGINAL.title} with password={PASSWORD}"),
        f"(?i){PASSWORD}",
        set(),
    ),
    "control: a pair": Case(original(maintainer(WORKAROUND)), LINKED, COMMENTS, among=COMMENTS),
    "a pair that the config splits": Case(
        original(maintainer(WORKAROUND)), LINKED, set(), curation="split = [[1, 30]]", among=COMMENTS
    ),
}


def printed(*arguments):
    results = [run(*arguments), run(*arguments, "--json")]
    assert [each.exit_code for each in results] == [0, 0], results[0].output
    return " ".join(" ".join(each.stdout for each in results).split())


def files_in(folder):
    return "\n".join(each.read_text("utf-8") for each in Path(folder).rglob("*") if each.is_file())


def exported(form):
    assert run("faq", "--format", form, "--out", form).exit_code == 0
    return files_in(form)


def asked_in_review():
    """What each question puts to the maintainer as the bot's own word."""
    said = []
    with open_store(Path("issuekb.db")) as store:
        for each in open_questions(store, load_config(), REPO):
            said.append(each.thread.title)
            if isinstance(each, AnswerQuestion):
                said.append(json.dumps(answer_fields(each.answer)))
            elif isinstance(each, CleanupQuestion):
                said.append(close_command(each.closable))
    return "\n".join(said)


def told_by_mcp():
    tools = Tools(Path("issuekb.db"), None, allow_private=True)
    replies = tools.search(LOCKED), tools.show_problem(1), tools.match_report(REPEAT.title, REPEAT.body)
    return "\n".join([*replies, tools.list_groups()])


SURFACES = {
    "triage": lambda: printed("triage", REPEAT.number),
    "preview": lambda: json.loads(run("preview", REPEAT.number, "--json").stdout)["comment"] or "",
    "search": lambda: printed("search", LOCKED),
    "show": lambda: printed("show", 1),
    "answers": lambda: printed("answers"),
    "site": lambda: exported("html"),
    "markdown": lambda: exported("markdown"),
    "review": asked_in_review,
    "clean-up": lambda: printed("groups", "--cleanup") + run("groups", "--cleanup", "--gh").stdout,
    "mcp": told_by_mcp,
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_every_surface_agrees(case):
    Path("issuekb.toml").write_text(f'repository = "{REPO}"\n[curation]\n{case.curation}\n')
    with open_store(Path("issuekb.db"), create=True) as store:
        store.save_repository(REPO, changelog=case.changelog, private=False)
        index(store, case.thread, *OTHERS, REPEAT, config=load_config())
    found = {name: re.search(case.claim, SURFACES[name]()) for name in case.among or SURFACES}
    claims = {name: it.string[max(it.start() - 80, 0) : it.end() + 40] for name, it in found.items() if it}
    assert set(claims) == case.made_by, claims


# Each word of the user's starts with `zq` and a letter for its role. Only `zqn` marks an identifier.
WORDING = [
    "As a workaround, set `{name} = {value}` and build again.",
    "Workaround: set {name} to {value}, {word} {word}.",
    "You can work around it by passing `--{flag} {value}` to `{command}`.",
    "I pinned {word} to 1.4.2 from {address} and it works.",
    "This fixed it for me:\n\n```\n{name}={value}\n{command} --{flag} {address}\n```",
    "The workaround is to use the {name}() function, as [{word}]({address}) shows.",
    "Unset {name}, then run `{command} {value}`. Ask @{login} or {word}@zqa.example.",
    "Upgrade to 1.4.2 first and then upgrade to 2.0.0 with `{command}`.",
    "Add `{name}={address}` to {word}.",
    "# {word}\n\n<!-- {word} --> <b>{word}</b> ![{word}]({address})",
    "{word} {word} {word}!",
]
MARK = st.text("bcdfghklmp", min_size=3, max_size=6)


@st.composite
def users_comments(draw):
    login = f"zql{draw(MARK)}"
    parts = [
        each.format(
            name=draw(st.sampled_from(["zqn_{}", "ZQN_{}"])).format(draw(MARK)),
            flag=f"zqn{draw(MARK)}",
            value=draw(st.sampled_from(["zqv{}", '"zqv_{}"', "/zqv/{}", "$(zqv{})"])).format(draw(MARK)),
            command=f"zqc{draw(MARK)} zqc{draw(MARK)}",
            address=f"https://zqa{draw(MARK)}.example/zqa",
            word=f"zqw{draw(MARK)}",
            login=login,
        )
        for each in draw(st.lists(st.sampled_from(WORDING), min_size=1, max_size=3))
    ]
    return user(draw(st.sampled_from([" ", "\n\n"])).join(parts), 2, login)


def test_a_users_words_reach_no_comment_and_no_page(store):
    index(store, original(), *OTHERS, REPEAT)
    named = []

    @settings(max_examples=30, suppress_health_check=list(HealthCheck))
    @given(users_comments())
    def check(written):
        index(store, original(written, user("That worked, thanks!")))
        faq = collect(store, Config())
        with TemporaryDirectory() as folder:
            write_site(faq, Path(folder), "https://example.org/faq")
            write_markdown_page(faq, Path(folder))
            public = [suggest(store, Config(), REPEAT).comment, files_in(folder)]
        leaked = [set(re.findall(r"zq[a-z]\w*", each.lower())) for each in public]
        assert [word for word in set.union(*leaked) if not word.startswith("zqn")] == []
        assert len(set.union(*leaked)) <= 2
        named.append(all(leaked))

    check()
    assert any(named)
