import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.secrets import MASK, mask_secrets, may_hold_secret

VALUE = "Zx9" * 12
PLACES = [
    "ghp_{}",
    "glpat-{}",
    'password_wo = "{}"',
    'secret_string = "{}"',
    "clientSecretValue: {}",
    'secret_string = "{{\\"password\\":\\"{}\\"}}"',
    'primary_key = "{}"',
    "mysql -u root -p{} shop",
    "docker login -u me -p {} example.com",
    "sshpass -p '{}' ssh box",
    "redis-cli -a {}",
    "https://hooks.slack.com/services/T0/B0/{}",
    "https://discord.com/api/webhooks/1/{}",
    "https://example.com/api/webhook/{}",
    "<password>{}</password>",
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
    assert may_hold_secret(place.format("Q7" + tail))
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
        "docker run -v $PWD:/work -v ${PWD}:/src -p 8080:80 img",
        "docker run -u root -p 80 img",
        "mkdir -p build/x86_64 && widgets venv -p python3.12",
        "mysql -u root -p",
        'primary_key = "id"\nmax_token = 4096',
        'key = "prod/terraform.tfstate"',
        'secret_name = "db-login"\ntoken_url = "https://example.com"\npassword_wo_version = 1',
        "id-token: write",
        "export API_KEY=your-api-key",
        "login --password-stdin < file",
        "Pass it with the --token option.",
        "It came with commit 3f13983c3a719c42b25eadf944460751a2b3c4d5.",
        "CreateLoadBalancerListenersRequest failed",
    ],
)
def test_references_and_prose_stay(text):
    assert mask_secrets(text) == text
    assert not may_hold_secret(text)


def test_only_the_value_goes():
    assert mask_secrets(f'a {{ secret = "{VALUE}" }}') == f'a {{ secret = "{MASK}" }}'
    assert mask_secrets(f"https://token:{VALUE}@example.com/a") == f"https://token:{MASK}@example.com/a"


@pytest.mark.parametrize(
    "token",
    [
        "AKIA" + "Z9" * 8,
        f"SG.{VALUE[:22]}.{(VALUE * 2)[:43]}",
        f"123456789:{VALUE[:35]}",
        f"eyJ{VALUE}.{VALUE}.a1",
    ],
)
def test_the_library_knows_a_token_by_its_shape(token):
    assert mask_secrets(f"Got {token}, twice.") == f"Got {MASK}, twice."


@pytest.mark.parametrize(
    "text",
    [
        "pass\u200bword = {}",
        "&#112;assword = {}",
        "**Password:** `{}`",
        "ｔｏｋｅｎ={}",
        "ghp\\_{}",
        "gh*p*_{}",
    ],
)
def test_a_secret_is_judged_as_it_prints(text):
    assert may_hold_secret(text.format("zx9" * 12))
    assert "zx9" not in mask_secrets(text.format("zx9" * 12))


@pytest.mark.parametrize(
    "text", ["widgets connect -p Tr0ub4dor", "My password is hunter22 there.", f"Use {VALUE}."]
)
def test_what_is_unclear_is_reported_and_not_altered(text):
    assert may_hold_secret(text)
    assert mask_secrets(text) == text


def test_ordinary_text_does_not_import_the_library():
    script = """
import sys
from issuekb.reading.secrets import mask_secrets
mask_secrets("aws_lb_listener_certificate 123e4567-e89b-12d3-a456-426614174000 x86_64-unknown-linux-gnu")
sys.exit("detect_secrets" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
