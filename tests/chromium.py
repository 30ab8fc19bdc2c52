"""Fixtures for tests in headless Chromium. A folder's conftest.py imports those that it needs."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

# Chromium would otherwise call home as it starts.
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def missing(what):
    """A developer may lack a tool. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or missing("No chromium on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def axe_source():
    path = os.environ.get("AXE_CORE_FILE") or missing("AXE_CORE_FILE does not name axe-core's axe.min.js")
    return Path(path).read_text(encoding="utf-8")


@pytest.fixture
def page(browser):
    """A tab that fails its test on a script error, a policy violation, a dialog or an outside request."""
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        local = ("file:", "data:", "http://127.0.0.1:")
        context.route(
            lambda url: not url.startswith(local),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield tab
    assert not faults
