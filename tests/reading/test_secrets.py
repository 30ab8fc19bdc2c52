import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.secrets import MASK, mask_secrets

VALUE = "Zx9" * 12
PLACES = [
    "ghp_{}",
    'client_secret = "{}"',
    '"password": "{}"',
    "export AWS_SECRET_ACCESS_KEY={}",
    "api-key: {}",
    "tool login --password {} --verbose",
    "https://me:{}@example.com/simple",
    "curl -H 'Authorization: Bearer {}'",
    "https://example.com/blob?sv=1&sig={}",
    "AccountName=a;AccountKey={};Suffix=b",
    "-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----",
]


@pytest.mark.parametrize("place", PLACES)
@given(st.text("abcXYZ019", min_size=24, max_size=40))
def test_secrets_are_masked(place, tail):
    masked = mask_secrets(f"Use\n{place.format('Q7' + tail)}\nand retry.")
    assert tail not in masked
    assert MASK in masked
    assert masked.endswith("\nand retry.")
    assert mask_secrets(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "password = var.db_password",
        "password = random_password.db.result",
        'token = "${var.token}"',
        "export API_KEY=$KEY",
        "use_token = true",
        "You need a token: create one first.",
        "https://me:${TOKEN}@example.com",
        "Basic authentication is off.",
    ],
)
def test_references_and_prose_stay(text):
    assert mask_secrets(text) == text


def test_only_the_value_goes():
    assert mask_secrets(f'a {{ secret = "{VALUE}" }}') == f'a {{ secret = "{MASK}" }}'
