"""Writes a whole site into an empty folder."""

from pathlib import Path

from vnrank.site.assemble import Site
from vnrank.site.files.assets import collect_assets
from vnrank.site.pages.workers import rendering_pages, write_file
from vnrank.support.parallel import in_threads, worker_count


def write_site(site: Site, folder: Path) -> None:
    assets = collect_assets()
    with rendering_pages(site.content, assets.folder, folder, worker_count()):
        for path, body in assets.files.items():
            write_file(folder, path, body)
        in_threads(lambda path: write_file(folder, path, site.data_files[path]()), site.data_files)
