"""The sites that a release may link to. A link to any other is left out."""

from typing import NamedTuple


class Store(NamedTuple):
    name: str
    address: str  # with {} for the value that VNDB keeps
    is_adult: bool = False  # it shows adult goods, whatever the product
    value: str = r"(\w[\w.%-]*)"  # a value must match this whole, and its groups fill `address`


WEBSITE = "website"  # a release's own, which is no store
_REST = r"[^\s<>\"\\\x00-\x1f]*"

# By VNDB's key, in the order in which they are listed.
STORES = {
    "steam": Store("Steam", "https://store.steampowered.com/app/{}/"),
    "gog": Store("GOG", "https://www.gog.com/en/game/{}"),
    "itch": Store("itch.io", "https://{}.itch.io/{}", value=r"([\w-]+)/(\w[\w.%-]*)"),
    "gamejolt": Store("Game Jolt", "https://gamejolt.com/games/vn/{}"),
    "freem": Store("Freem!", "https://www.freem.ne.jp/win/game/{}"),
    "novelgam": Store("Novel Game Collection", "https://novelgame.jp/games/show/{}"),
    "booth": Store("BOOTH", "https://booth.pm/en/items/{}"),
    "appstore": Store("App Store", "https://apps.apple.com/app/id{}"),
    "googplay": Store("Google Play", "https://play.google.com/store/apps/details?id={}"),
    "nintendo": Store("Nintendo", "https://www.nintendo.com/store/products/{}/"),
    "nintendo_jp": Store("Nintendo (JP)", "https://store-jp.nintendo.com/item/software/D{}"),
    "nintendo_hk": Store("Nintendo (HK)", "https://store.nintendo.com.hk/{}"),
    "playstation_na": Store("PlayStation (NA)", "https://store.playstation.com/en-us/product/{}"),
    "playstation_eu": Store("PlayStation (EU)", "https://store.playstation.com/en-gb/product/{}"),
    "playstation_jp": Store("PlayStation (JP)", "https://store.playstation.com/ja-jp/product/{}"),
    "playstation_hk": Store("PlayStation (HK)", "https://store.playstation.com/en-hk/product/{}"),
    "jastusa": Store("JAST USA", "https://jastusa.com/games/{}/vndb", True),
    "mg": Store("MangaGamer", "https://www.mangagamer.com/r18/detail.php?product_code={}", True),
    "denpa": Store("Denpasoft", "https://denpasoft.com/product/{}/", True),
    "kagura": Store("Kagura Games", "https://www.kaguragames.com/product/{}/", True),
    "johren": Store("Johren", "https://www.johren.games/games/download/{}/", True),
    "fakku": Store("FAKKU", "https://www.fakku.net/games/{}", True),
    "dlsite": Store("DLsite", "https://www.dlsite.com/home/work/=/product_id/{}.html", True),
    "dmm": Store("DMM", "https://{}", True, rf"((?:[a-z0-9-]+\.)*dmm\.(?:com|co\.jp)/{_REST})"),
    "getchu": Store("Getchu", "http://www.getchu.com/soft.phtml?id={}", True),
    # Any address that an editor typed. For a fan patch or a free title, it is often the only place to get it.
    WEBSITE: Store("Website", "{}", value=rf"((?i:https?)://\w{_REST})"),
}
