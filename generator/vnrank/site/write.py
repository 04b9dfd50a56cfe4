"""Writes a whole site into an empty folder."""

from pathlib import Path

from vnrank.site.pages.workers import rendering_pages, write_file
from vnrank.site.whole import Site
from vnrank.support.parallel import worker_count

# A worker costs half a second and up to 300 MB, which fewer titles than this do not repay.
TITLES_FOR_A_WORKER = 500
MAX_WORKERS = 2


def write_site(site: Site, folder: Path) -> None:
    frame, files = site.framed()
    workers = min(worker_count() - 1, MAX_WORKERS, len(site.content.titles) // TITLES_FOR_A_WORKER)
    with rendering_pages(site.content, frame, folder, workers):
        for path, make in files.items():
            write_file(folder, path, make())
