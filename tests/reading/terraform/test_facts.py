import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.terraform.facts import TerraformFacts, terraform_facts

CONFIGURATION = '```\nresource "nimbus_network" "a" {\n  address_space = 1\n}\n```\n'
UPDATE = '  # nimbus_db.a will be updated in-place\n  ~ resource "nimbus_db" "a" {\n'


@pytest.mark.parametrize(
    ("title", "body", "expected"),
    [
        ("nimbus_db: node_count is ignored", CONFIGURATION, "nimbus_db"),
        ("Broken", CONFIGURATION + "### Affected Resource(s)\n\n* `nimbus_db`", "nimbus_db"),
        ("Broken", CONFIGURATION + "│ Error: no\n│   with module.a.nimbus_db.b,", "nimbus_db"),
        ("Broken", CONFIGURATION + UPDATE, "nimbus_db"),
        ("node_count is ignored", CONFIGURATION, "nimbus_network"),
    ],
)
def test_resources_are_those_the_report_is_about(title, body, expected):
    assert terraform_facts(title, body).resources == (expected,)


def test_attributes_come_from_title_prose_and_source_line():
    body = CONFIGURATION + "I set `ttl`.\n```\n│   4:   allowed_ips = []\n```"
    assert terraform_facts("nimbus_db: node_count", body).attributes == ("node_count", "ttl", "allowed_ips")


@pytest.mark.parametrize(
    ("diff", "expected"),
    [
        (UPDATE + "    ~ a {\n      ~ ttl = 1 -> 2\n    }\n    ~ id = 1 -> (known after apply)", ("ttl",)),
        (UPDATE + '    - zone = "a" -> null\n    + size = 1\n      name = "b"', ("zone", "size")),
        (UPDATE + "    ~ ttl = 1 -> 2\n    ~ zone = 1 -> 2 # forces replacement", ("zone",)),
        (
            UPDATE + "    - rule {\n      - port = 1 -> null\n    }\n    + rule {\n      + port = 2\n    }",
            ("rule",),
        ),
        (UPDATE + '    ~ zones = [\n      - "a",\n    ]', ("zones",)),
        (
            '-/+ nimbus_db.a\n  id: "1" => <computed>\n  disk.0.size: "1" => "2" (forces new resource)',
            ("size",),
        ),
        ('  + resource "nimbus_db" "a" {\n      + name = "a"', ()),
    ],
)
def test_changes(diff, expected):
    assert terraform_facts("terraform plan", diff).changes == expected


def test_other_trackers_have_no_facts():
    body = "`read_file` calls self.file_cache.get. We deploy with terraform apply."
    assert terraform_facts("parse_args fails", body) == TerraformFacts()


PIECES = [
    UPDATE,
    "\n",
    "  ~ ",
    "- ",
    "a_b",
    " = ",
    "{",
    " -> ",
    '"',
    ": ",
    " => ",
    "# forces replacement",
    "`",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_facts_come_from_the_text(body):
    facts = terraform_facts("terraform plan", body)
    assert all(name in body for name in (*facts.resources, *facts.attributes, *facts.changes))
