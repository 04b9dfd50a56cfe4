"""What surrounds the content: the files that pages link to, and the maintainer's own pages."""

from msgspec import Struct


class OwnPage(Struct, frozen=True):
    name: str
    heading: str
    source: str


class Frame(Struct, frozen=True):
    build_id: str
    assets_folder: str
    logo: str
    imports: dict[str, list[str]]  # by a page's script, the modules that it needs
    own_pages: dict[str, list[OwnPage]]  # by language
