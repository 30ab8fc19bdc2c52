from chromium import axe_source, browser, page

__all__ = ["axe_source", "browser", "page"]
