"""Writes a whole site into an empty folder."""

from pathlib import Path

from vnrank.site import addresses
from vnrank.site.assembly import Site
from vnrank.site.checksums import checksums_text, write_file
from vnrank.site.render.pool import written_pages
from vnrank.site.staging import manifest_text
from vnrank.support.parallel import worker_count

# A worker costs half a second and up to 300 MB, which fewer titles than this do not repay.
TITLES_FOR_A_WORKER = 500
MAX_WORKERS = 2


def write_site(site: Site, folder: Path) -> None:
    resources, files = site.with_resources()
    workers = min(worker_count() - 1, MAX_WORKERS, len(site.view.title_pages) // TITLES_FOR_A_WORKER)
    with written_pages(site.view, resources, folder, workers) as pages:
        written = [*(write_file(folder, path, make()) for path, make in files.items()), *pages]
    written.append(write_file(folder, addresses.CHECKSUMS, checksums_text(written)))
    write_file(folder, addresses.MANIFEST, manifest_text(file.path for file in written))
