"""The schema, as ordered migrations. A released migration is never edited: add another."""

import json

from sqlite_utils import Database, Migrations

migrations = Migrations("issuekb")


def _run(db: Database, script: str) -> None:
    # executescript() would commit, and a migration must be all or nothing.
    for statement in script.split(";\n"):
        db.execute(statement)


@migrations(name="001_initial")
def initial(db: Database) -> None:
    _run(db, _SOURCE_TABLES + _DERIVED_TABLES)


@migrations(name="002_match_evidence")
def match_evidence(db: Database) -> None:
    db.execute("alter table matches add column evidence text not null default ''")


@migrations(name="003_stored_answers")
def stored_answers(db: Database) -> None:
    _run(
        db,
        """
        alter table comments add column pinned integer not null default 0;
        create table assessments (
            issue_id integer primary key references issues (id) on delete cascade,
            digest text not null,
            assessed text not null
        );
        """.strip(),
    )


@migrations(name="004_releases_and_mentions")
def releases_and_mentions(db: Database) -> None:
    _run(
        db,
        """
        alter table issues add column mentioning_pull_requests text not null default '[]';
        alter table repositories add column changelog_path text;
        create table further_changelogs (
            repository text not null collate nocase
                references repositories (name) on update cascade on delete cascade,
            position integer not null,
            path text not null,
            text text not null,
            primary key (repository, position)
        );
        create table release_notes (
            repository text not null collate nocase
                references repositories (name) on update cascade on delete cascade,
            tag text not null,
            published_at text not null,
            text text not null,
            primary key (repository, tag)
        );
        """.strip(),
    )


@migrations(name="005_judgements")
def judgements(db: Database) -> None:
    _run(
        db,
        """
        create table judgements (
            candidate_id integer not null references issues (id) on delete cascade,
            digest text not null,
            known_until text not null,
            judged_at text not null,
            verdict text not null,
            comment_id integer,
            offered text not null,
            primary key (candidate_id, digest, known_until)
        );
        create table rulings (
            issue_id integer not null references issues (id) on delete cascade,
            subject text not null,
            original integer not null,
            text_digest text not null,
            verdict text not null,
            comment_id integer,
            offered text not null,
            primary key (issue_id, subject, original)
        );
        create index rulings_by_original on rulings (original);
        """.strip(),
    )


@migrations(name="006_permissions_and_privacy")
def permissions_and_privacy(db: Database) -> None:
    _run(
        db,
        """
        create table permissions (
            repository text not null collate nocase
                references repositories (name) on update cascade on delete cascade,
            login text not null collate nocase,
            can_write integer not null,
            checked_at text not null,
            primary key (repository, login)
        );
        create index permissions_by_access on permissions (repository, can_write, login);
        alter table comments add column pinned_at text;
        alter table comments add column edit_time_unknown integer not null default 0;
        alter table repositories add column privacy_known integer not null default 1;
        update repositories set private = 1, privacy_known = 0 where not private and sync_state = '{}';
        """.strip(),
    )


@migrations(name="007_problems")
def problems(db: Database) -> None:
    _run(
        db,
        """
        drop table assessments;
        delete from settings where key like '%/%';
        update repositories
            set sync_state = json_set(
                sync_state, '$.changelogs', json_object('', json_extract(sync_state, '$.changelog_oid'))
            )
            where json_type(sync_state, '$.changelog_oid') = 'text';
        update repositories set sync_state = json_remove(sync_state, '$.changelog_oid');
        update repositories
            set sync_state = json_set(
                sync_state, '$.page_size', json_object('issues', json_extract(sync_state, '$.page_size'))
            )
            where json_type(sync_state, '$.page_size') = 'integer';
        alter table issues add column edited_at text;
        alter table release_notes add column is_prerelease integer not null default 0;
        create table opinions (
            issue_id integer not null references issues (id) on delete cascade,
            digest text not null,
            scores text not null,
            primary key (issue_id, digest)
        ) without rowid;
        create table problems (
            issue_id integer not null references issues (id) on delete cascade,
            is_alone integer not null,
            digest text not null,
            record text not null,
            primary key (issue_id, is_alone)
        );
        """.strip(),
    )
    _complete_facts(db)


@migrations(name="008_pointers")
def pointers(db: Database) -> None:
    _run(
        db,
        """
        alter table issues add column relates_to text not null default '[]';
        alter table issues add column discussion integer;
        create table pointers (
            issue_id integer not null references readings (issue_id) on delete cascade,
            target integer not null,
            written integer not null,
            joined integer,
            primary key (issue_id, target)
        ) without rowid;
        """.strip(),
    )


@migrations(name="009_guides")
def guides(db: Database) -> None:
    db.execute(
        """
        create table guides (
            repository text not null collate nocase
                references repositories (name) on update cascade on delete cascade,
            path text not null,
            text text not null,
            primary key (repository, path)
        )
        """.strip()
    )


@migrations(name="011_judge")
def judge(db: Database) -> None:
    _run(
        db,
        """
        create table refused_settings (
            judge text primary key,
            settings text not null,
            noted_on text not null
        );
        """.strip(),
    )


def _complete_facts(db: Database) -> None:
    """They are in use until their thread is read again, and a run may stop before it gets that far."""
    missing: dict[str, object] = {
        "subject": {"intent": "unknown"},
        "asides": [],
        "symptoms": [],
        "headline": "",
    }
    missing |= {"release": "", "blames_release": False}
    for issue_id, text in db.execute("select issue_id, facts from facts").fetchall():
        facts = missing | json.loads(text)
        facts["errors"] = [[{"cause": error["key"], **error}, at] for error, at in facts["errors"]]
        if facts != json.loads(text):
            db.execute("update facts set facts = ? where issue_id = ?", [json.dumps(facts), issue_id])


_SOURCE_TABLES = """
create table repositories (
    name text primary key collate nocase,
    private integer not null default 0,
    changelog text,
    sync_state text not null default '{}'
);
create table issues (
    id integer primary key autoincrement,
    repository text not null collate nocase
        references repositories (name) on update cascade on delete cascade,
    number integer not null,
    digest text not null,
    created_at text not null,
    state text not null,
    labels text not null,
    title text not null,
    url text not null,
    title_at_open text,
    state_reason text,
    updated_at text,
    closed_at text,
    locked integer not null,
    milestone text,
    duplicate_of text,
    closing_pull_requests text not null,
    author text not null,
    author_is_bot integer not null,
    author_association text not null,
    reactions text not null,
    body text not null,
    unique (repository, number)
);
create index issues_by_time on issues (repository, created_at, number);
create table comments (
    issue_id integer not null references issues (id) on delete cascade,
    position integer not null,
    id integer not null,
    created_at text not null,
    updated_at text,
    author text not null,
    author_is_bot integer not null,
    author_association text not null,
    reactions text not null,
    minimized integer not null,
    minimized_reason text,
    body text not null,
    primary key (issue_id, position)
);
create table settings (key text primary key, value text not null);
"""

_DERIVED_TABLES = """
create table boilerplate (
    repository text not null collate nocase
        references repositories (name) on update cascade on delete cascade,
    line text not null,
    since text not null,
    primary key (repository, line)
);
create table readings (
    issue_id integer primary key references issues (id) on delete cascade,
    digest text not null,
    opened integer not null,
    closed integer,
    passages blob not null,
    links blob not null,
    terms blob not null
);
create table vectors (
    issue_id integer primary key references readings (issue_id) on delete cascade,
    text_digest text not null,
    vectors blob not null
);
create table facts (
    issue_id integer primary key references readings (issue_id) on delete cascade,
    facts text not null
);
create table marks (
    issue_id integer primary key references readings (issue_id) on delete cascade,
    original integer not null
);
create index marks_by_original on marks (original);
create table signatures (
    key text not null,
    issue_id integer not null references readings (issue_id) on delete cascade,
    written integer not null,
    primary key (key, issue_id)
) without rowid;
create index signatures_by_issue on signatures (issue_id);
create table matches (
    issue_id integer primary key references issues (id) on delete cascade,
    text_digest text not null,
    older_issues integer not null,
    original integer,
    confidence real not null
);
create index matches_by_original on matches (original);
create virtual table search_text using fts5 (title, body, comments, tokenize = 'porter unicode61');
create trigger forget_search_text after delete on readings
    begin delete from search_text where rowid = old.issue_id; end;
"""
