import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.sections import Section, sections


@pytest.mark.parametrize("style", ["### {}", "**{}**", "**{}:**", "{}", "{}\n---"])
def test_heading_styles(style):
    body = (
        f"Hi\n\n{style.format('Terraform Version')}\n\n1.9\n\n{style.format('References')}\n\n_No response_"
    )
    assert sections(body) == (
        Section("", "Hi"),
        Section("Terraform Version", "1.9"),
        Section("References", ""),
    )


@pytest.mark.parametrize(
    "body",
    [
        "```\n### Output\n```",
        "<!--\n### Hint\n-->",
        "# nimbus_db.a will be updated in-place",
        "I tried the latest version",
    ],
)
def test_not_headings(body):
    assert sections(body) == (Section("", body),)


@given(
    st.lists(st.sampled_from(["### kept", "**kept**", "```", "kept", "", "<!--", "-->", "---", "Summary"]))
)
def test_no_text_is_lost(lines):
    body = "\n".join(lines)
    assert sum((each.heading + each.text).count("kept") for each in sections(body)) == body.count("kept")
