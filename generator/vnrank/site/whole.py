"""A whole site, ready to be written or served."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version

import msgspec

from vnrank.site import addresses
from vnrank.site.files.api import api_files
from vnrank.site.files.app_models import model_data
from vnrank.site.files.app_search import search_data
from vnrank.site.files.app_titles import title_data
from vnrank.site.files.assets import collect_assets
from vnrank.site.files.exports import exports
from vnrank.site.files.pack import Files
from vnrank.site.folders import TEMPLATES
from vnrank.site.gather.content import gather_content
from vnrank.site.gather.shelves import Shelves
from vnrank.site.gather.topics import Topics
from vnrank.site.i18n.names import title_names
from vnrank.site.material import Material
from vnrank.site.own_pages import read_own_pages
from vnrank.site.pages.frame import Frame
from vnrank.site.pages.views import Content


@dataclass(frozen=True)
class Site:
    material: Material
    content: Content
    script_data: Files  # by name

    @classmethod
    def of(cls, material: Material) -> "Site":
        topics, shelves, names = Topics(material), Shelves(), title_names(material.catalogue)
        content = gather_content(material, topics, shelves, names)
        script_data = search_data(material, topics, names) | title_data(material, content, topics, shelves)
        return cls(material, content, script_data | model_data(material, content, topics))

    @cached_property
    def _content_digest(self) -> bytes:
        return hashlib.sha256(msgspec.msgpack.encode(self.content)).digest()

    def framed(self) -> tuple[Frame, Files]:
        """(what the pages need, every other file by its path), from the templates and static files as they are now."""
        settings = self.material.settings.site
        assets, own_pages = collect_assets(settings), read_own_pages(settings.pages)
        templates = [path.read_bytes() for path in sorted(TEMPLATES.rglob("[!.]*.*"))]
        sources = version("vnrank"), self.material.timestamp, assets.folder, own_pages, templates, self._content_digest
        build_id = hashlib.sha256(msgspec.msgpack.encode(sources)).hexdigest()[:8]
        files = {
            **{addresses.app_file(build_id, name): make for name, make in self.script_data.items()},
            **exports(self.material, build_id),
            **api_files(self.material, self.content),
            **{assets.folder + path: body.__bytes__ for path, body in assets.files.items()},
        }
        return Frame(build_id, assets.folder, assets.logo, assets.imports(), own_pages), files
