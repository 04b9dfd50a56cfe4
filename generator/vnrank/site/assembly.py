"""A whole site, ready to be written or served."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version

import msgspec

from vnrank.site import addresses
from vnrank.site.assets import collect_assets
from vnrank.site.data.holders import holder_data
from vnrank.site.data.map_and_compare import map_and_compare_data
from vnrank.site.data.pack import Files
from vnrank.site.data.ranking import ranking_data
from vnrank.site.data.reader import reader_data
from vnrank.site.data.search import search_data
from vnrank.site.data.titles import title_data
from vnrank.site.exports.api import api_files
from vnrank.site.exports.downloads import downloads
from vnrank.site.folders import TEMPLATES
from vnrank.site.gather.gathered import gather
from vnrank.site.own_pages import read_own_pages
from vnrank.site.results import Results
from vnrank.site.views.site import Resources, SiteView

SCRIPT_DATA = search_data, title_data, ranking_data, holder_data, reader_data, map_and_compare_data


@dataclass(frozen=True)
class Site:
    results: Results
    view: SiteView
    script_data: Files  # by name

    @classmethod
    def of(cls, results: Results) -> "Site":
        gathered = gather(results)
        return cls(results, gathered.view, {name: make for of in SCRIPT_DATA for name, make in of(gathered).items()})

    @cached_property
    def _view_digest(self) -> bytes:
        return hashlib.sha256(msgspec.msgpack.encode(self.view)).digest()

    def with_resources(self) -> tuple[Resources, Files]:
        """(what the pages need, every other file by its path), from the templates and static files as they are now."""
        settings = self.results.settings.site
        assets, own_pages = collect_assets(settings), read_own_pages(settings.pages)
        templates = [path.read_bytes() for path in sorted(TEMPLATES.rglob("[!.]*.*"))]
        sources = version("vnrank"), self.results.timestamp, assets.folder, own_pages, templates, self._view_digest
        build_id = hashlib.sha256(msgspec.msgpack.encode(sources)).hexdigest()[:8]
        files = {
            **{addresses.app_file(build_id, name): make for name, make in self.script_data.items()},
            **downloads(self.results, build_id),
            **api_files(self.results, self.view),
            **{assets.folder + path: body.__bytes__ for path, body in assets.files.items()},
        }
        early = assets.inline_script()
        return Resources(build_id, assets.folder, assets.logo, assets.imports(), own_pages, early), files
