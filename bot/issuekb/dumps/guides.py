"""The upgrade guides in a folder on disk, each under the path that it has in its repository."""

from pathlib import Path

from issuekb import limits
from issuekb.config.changelogs import ChangelogPlace, Changelogs, changelog_places
from issuekb.decoding import read_text
from issuekb.failure import IssuekbError
from issuekb.threads import ChangelogFile, storable


def read_guides(folder: Path, setting: Changelogs) -> list[ChangelogFile]:
    """`folder` is a checkout, or any folder on the way down to its guides."""
    if not folder.is_dir():
        raise IssuekbError(f"There is no folder at {folder}. Check the path.")
    found: dict[Path, list[ChangelogPlace]] = {}
    for place in changelog_places(setting):
        parts = Path(place.folder).parts
        for below in (folder.resolve().joinpath(*parts[start:]) for start in range(len(parts) + 1)):
            for name in place.matching(each.name for each in below.glob("*") if each.is_file()):
                found.setdefault(below / name, []).append(place)
    if not found:
        raise IssuekbError(f"{folder} holds no upgrade guide. If they have other names, set `guides`.")
    guides = [
        ChangelogFile(_repository_path(path, places), storable(read_text(path, limits.GUIDE_CHARACTERS)))
        for path, places in found.items()
    ]
    if sum(len(each.text) for each in guides) > limits.GUIDE_CHARACTERS:
        raise IssuekbError(
            f"Together the guides are over the limit of {limits.GUIDE_CHARACTERS:,} characters. "
            "Name fewer in `guides`."
        )
    return guides


def _repository_path(path: Path, places: list[ChangelogPlace]) -> str:
    def fit(place: ChangelogPlace) -> tuple[bool, int]:
        lies_there = path.parent.as_posix().endswith(place.folder)
        # The Terraform Registry reads files with this ending only below `website/`.
        is_website = place.folder.startswith("website/") and path.name.endswith(".html.markdown")
        return is_website, len(place.folder) if lies_there else -len(place.folder)

    return storable(max(places, key=fit).path(path.name))
