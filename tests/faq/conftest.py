import pytest

from chromium import axe_source, browser, page
from issuekb.faq.site import write_site

__all__ = ["axe_source", "browser", "page"]


@pytest.fixture(scope="session")
def sample_site(sample_faq, tmp_path_factory):
    return write_site(sample_faq, tmp_path_factory.mktemp("pages") / "sub" / "path").parent
