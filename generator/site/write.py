"""Writes a whole site into an empty folder."""

from pathlib import Path

from generator.parallel import in_threads, worker_count
from generator.site.assemble import Site
from generator.site.assets import collect_assets
from generator.site.page_workers import rendering_pages, write_file


def write_site(site: Site, folder: Path) -> None:
    assets = collect_assets()
    with rendering_pages(site.content, assets.folder, folder, worker_count()):
        for path, body in assets.files.items():
            write_file(folder, path, body)
        in_threads(lambda path: write_file(folder, path, site.data_files[path]()), site.data_files)
