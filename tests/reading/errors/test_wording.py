import pytest

from issuekb.reading.errors.signatures import signatures

CAUSE = "attaching the member to the team of the organisation: the pool of seats is frozen"


@pytest.mark.parametrize(
    "after",
    [
        "\nann@box:~/infra$ terraform version",
        " ann@box:~/infra$ ",
        "\n[ann@box infra]$",
        "\nann@Anns-MacBook infra % ls",
        "\nPS C:\\Users\\ann> terraform plan",
        "\n(venv) ann@box:~$ ",
        "\nbash-5.1$ ",
        "\n➜  infra git:(main)",
        "\n==> Cleaning up",
        "\nexit status 1",
        "```",
    ],
)
def test_an_error_ends_before_whatever_the_terminal_showed_next(after):
    assert [each.text for each in signatures(f"Error: {CAUSE}{after}")] == [CAUSE]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            "Error: creating Queue (ours): operation error SQS: CreateQueue, https response error "
            "StatusCode: 400, RequestID: 1f-2e, api error QueueTaken: It is in use.",
            "creating Queue: QueueTaken: It is in use.",
        ),
        (
            "Error: Invalid or unknown key\n\n  with nimbus_db.a,\n  on a.tf line 3:\n   3:   zone_id = 1",
            "Invalid or unknown key (zone_id)",
        ),
        (
            "Error: Error creating Link\n\n  with nimbus_db.a,\n\nThe zone is full.\n\nIt began last week.",
            "Error creating Link: The zone is full.",
        ),
        ("│ Warning: Argument is deprecated\n│\n│ Use the other one.", None),
        (
            "[WARN] we are tolerating it:\n  - .port: planned value cty.False for a non-computed attribute",
            None,
        ),
        ("**Error:** the pool is closed", "the pool is closed"),
        ("Unhandled exception. A.B.PipeException (0x80): It closed.", "A.B.PipeException: It closed."),
        (
            'Exception in thread "main" java.lang.NullPointerException\n\tat java.util.Map.of(Map.java:1)\n'
            "\tat org.example.Shape.area(Shape.java:9)",
            "java.lang.NullPointerException in Shape.area",
        ),
        ("a.cs(3,7): error CS0246: The type was not found", "CS0246: The type was not found"),
        ("E0314 08:01:22.123456   1 a.go:7] Failed to poll: no agent", "Failed to poll: no agent"),
        ("I0314 08:01:22.123456   1 a.go:7] Polling the agent", None),
        ('{"level":"error","msg":"Reconciler error","error":"the pool is closed"}', "the pool is closed"),
        (
            'time=1 level=error msg="sync stopped" err="the pool is closed"',
            "sync stopped: the pool is closed",
        ),
        ("Error from server (Conflict): the pod changed", "Error from server (Conflict): the pod changed"),
        ("error: These arguments are missing:\n    <PATTERN>", "These arguments are missing: <PATTERN>"),
        ('{"@message":"Error: the pool is closed","diagnostic":{"summary":"the po', "the pool is closed"),
    ],
)
def test_what_is_shown(text, shown):
    assert [each.text for each in signatures(text)] == ([shown] if shown else [])


def test_shortening_does_not_uncover_a_password():
    address = "https://ann:Inventedpass1234567890123456@example.com/a/long/path/to/the/index"
    (found,) = signatures(f"Error: fetching {address}: {'the index did not answer, ' * 10}")
    assert "Inventedpass" not in found.text
