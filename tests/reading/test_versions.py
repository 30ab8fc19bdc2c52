import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.versions import Version, reported_version

PROVIDER = "example/terraform-provider-nimbus"


def test_order():
    ordered = [Version.parse(each) for each in ["3.9", "v3.10.0", "4.0.0-beta2", "4.0.0-beta10", "4.0.0"]]
    assert sorted(ordered[2:] + ordered[:2]) == ordered
    assert Version.parse("1.2.0-nightly") < Version.parse("1.2.0") < Version.parse("1.2.0.post1")
    assert [str(Version.parse(each)) for each in ("v4.0.0-beta2", "0.0.1a19")] == ["4.0.0-beta2", "0.0.1a19"]
    assert {Version.parse("4.1")} == {Version.parse("4.1.0")}
    assert [Version.parse(each) for each in ["~> 4.0", "4", "4.1.x", "latest"]] == [None] * 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("### Terraform Version\n\n1.9.3\n\n### Nimbus Provider Version\n\n4.0.1", "4.0.1"),
        ("Terraform Version\n\n1.9.3\n\nNimbus Provider Version\n\nv4.0.1", "4.0.1"),
        ("Terraform v1.9.3\n+ provider r.io/x/random v3.1.0\n+ provider r.io/example/nimbus v4.0.1", "4.0.1"),
        ("Stack trace from the terraform-provider-nimbus_v4.0.1_x5 plugin", "4.0.1"),
        ("Broken since we moved to nimbus provider 4.0.1.", "4.0.1"),
        ("I upgraded the provider from 3.9.0 to 4.0.1", "4.0.1"),
        ('source = "example/nimbus"\n  version = "4.0.1"', "4.0.1"),
        ('source = "example/nimbus"\n  version = "~> 4.0"', "None"),
        ("### Nimbus Provider Version\n\n~> 4.0", "None"),
        ("### Terraform Version\n\n1.9.3", "None"),
        ("We use the random provider 3.1.0", "None"),
        ("It worked with nimbus 3.9.0", "None"),
    ],
)
def test_a_providers_version(text, expected):
    assert str(reported_version(text, PROVIDER)) == expected


@pytest.mark.parametrize(
    "text", ["On widgets 0.4.1 with Python 3.12", "### Python version\n\n3.12\n\n### Version\n\n0.4.1"]
)
def test_another_products_version(text):
    assert str(reported_version(text, "example/widgets")) == "0.4.1"


@given(
    st.lists(st.sampled_from(["nimbus ", "### Provider version\n", "4", ".", "0", "-rc", "v", "\n"])).map(
        "".join
    )
)
def test_a_version_survives_printing(text):
    for version in filter(None, [Version.parse(text), reported_version(text, PROVIDER)]):
        assert Version.parse(str(version)) == version


COMBINED = "### Terraform and Nimbus provider version\n\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (COMBINED + "newest, 2.7.0", "2.7.0"),
        (COMBINED + "1.9.3 / 2.7.0", "2.7.0"),
        (COMBINED + "1.9.3 and 1.2.0", "1.2.0"),
        (COMBINED + "Terraform 1.9.3, provider 1.2.0", "1.2.0"),
        (COMBINED + "Terraform v1.9.3\n`2.7.0`", "2.7.0"),
        (COMBINED + "1.9.3", "None"),
        (COMBINED + "1.9.3, ~> 2.7", "None"),
        (COMBINED + "Terraform v1.9.3\n+ provider r.io/x/random v3.1.0", "None"),
        ("### Provider & Terraform versions\n\n1.2.0, 1.9.3", "1.2.0"),
        ("### Versions\n\n- Terraform: 1.9.3\n- Provider: 2.7.0\n- Go: 2.1", "2.7.0"),
        ("We are on version `2.2.0` here.", "2.2.0"),
        ("I’m using `v2.2.0`.", "2.2.0"),
        ("This happens with v2.2.0", "2.2.0"),
        ("**Version:** 2.2.0", "2.2.0"),
        ("Seen on 2.2.0 of the provider", "2.2.0"),
        ("After upgrading from 2.1.0 to 2.2.0 the plan fails", "2.2.0"),
        ("We went from `v2.1` to `v2.2` today", "2.2"),
        ("Bumped `nimbus` from `2.1.0` -> `2.2.0`", "2.2.0"),
        ("We upgraded Terraform from 1.8.0 to 1.9.3", "None"),
        ("After upgrading from 1.8.0 to 1.9.3 it fails", "None"),
        ("We changed engine_version from 5.7 to 8.0", "None"),
        ("The database fails when upgrading from 5.7 to 8.0", "None"),
        ("We are using version 5.1.0 of the VPC module", "None"),
        ("We downgraded from 2.2.0 to 2.1.0", "None"),
        ("It works with version 2.1.0", "None"),
        ("Name: boto\nVersion: 2.49.0", "None"),
        ("```\nversion: 2.1.0\n```", "None"),
    ],
)
def test_a_version_that_is_not_labelled_as_the_providers(text, expected):
    assert str(reported_version(text, PROVIDER)) == expected
