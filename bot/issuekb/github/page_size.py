"""How many issues to ask for at once. Every timeout costs ten seconds and extra points."""

from dataclasses import dataclass, replace

PAGE_SIZE = 50


@dataclass(frozen=True)
class PageSize:
    issues: int = PAGE_SIZE
    ceiling: int = PAGE_SIZE
    """Well below the size that last timed out."""
    pages_held: int = 0
    """For how many more pages the ceiling holds."""

    def after_timeout(self) -> "PageSize":
        # A small page fails for other reasons than its size, so its ceiling is soon lifted.
        return PageSize(max(1, self.issues // 2), max(1, self.issues * 3 // 4), pages_held=self.issues)

    def after_page(self) -> "PageSize":
        ceiling = self.ceiling if self.pages_held else PAGE_SIZE
        grown = min(ceiling, self.issues + 1 + self.issues // 8)
        return replace(self, issues=grown, ceiling=ceiling, pages_held=max(0, self.pages_held - 1))
