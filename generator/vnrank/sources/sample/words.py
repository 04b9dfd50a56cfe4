"""The words that the sample's titles, studios, staff and tags are made of."""

from typing import NamedTuple


class Word(NamedTuple):
    romaji: str
    japanese: str
    chinese: str
    english: str


def _words(text: str) -> list[Word]:
    return [Word(*entry.strip().split("/")) for entry in text.split(",")]


QUALITIES = _words("""
    Hoshi/星/星辰/Starlit, Tsuki/月/月下/Moonlit, Natsu/夏/夏日/Summer, Fuyu/冬/冬日/Winter, Ame/雨/雨中/Rainy,
    Yuki/雪/飞雪/Snowy, Kaze/風/风中/Windswept, Umi/海/海边/Seaside, Tasogare/黄昏/黄昏/Twilight, Asa/朝/黎明/Dawn,
    Garasu/硝子/玻璃/Glass, Kohaku/琥珀/琥珀/Amber, Sakura/桜/樱花/Blossom, Kiri/霧/雾中/Misty, Yume/夢/梦境/Dreaming,
    Eien/永遠/永恒/Eternal, Gin/銀/白银/Silver, Kurenai/紅/绯红/Crimson, Kage/影/暗影/Shadow, Hotaru/蛍/萤火/Firefly,
    Ashita/明日/明日/Tomorrow's, Mayonaka/真夜中/午夜/Midnight, Haguruma/歯車/齿轮/Clockwork, Hai/灰/灰烬/Ashen
""")
THINGS = _words("""
    Toshokan/図書館/图书馆/Library, Tegami/手紙/来信/Letters, Yakusoku/約束/约定/Promise, Meikyuu/迷宮/迷宫/Labyrinth,
    Toudai/灯台/灯塔/Lighthouse, Ressha/列車/列车/Express, Niwa/庭/庭院/Garden, Kioku/記憶/记忆/Memories,
    Senritsu/旋律/旋律/Melody, Hakobune/方舟/方舟/Ark, Tantei/探偵/侦探/Detective, Majo/魔女/魔女/Witch,
    Kissaten/喫茶店/咖啡馆/Café, Gekijou/劇場/剧场/Theatre, Kishi/騎士/骑士/Knight, Tenmondai/天文台/天文台/Observatory,
    Tabibito/旅人/旅人/Traveller, Nikki/日記/日记/Diary, Oukoku/王国/王国/Kingdom, Kairou/回廊/回廊/Gallery
""")
STUDIOS = _words("""
    Koubou/工房/工坊/Works, Sha/社/社/House, Dou/堂/堂/Hall
""")
FAMILY_NAMES = _words("""
    Akitsu/秋津/秋津/Akitsu, Hinata/日向/日向/Hinata, Kirishima/霧島/雾岛/Kirishima, Minase/水瀬/水濑/Minase,
    Shinonome/東雲/东云/Shinonome, Tsukishiro/月代/月代/Tsukishiro, Yukimura/雪村/雪村/Yukimura, Amano/天野/天野/Amano
""")
PEN_NAMES = _words("""
    Enpitsu/鉛筆/铅笔/Pencil, Fude/筆/毛笔/Brush, Shiori/栞/书签/Bookmark, Inku/墨/墨/Ink, Gakufu/楽譜/乐谱/Score,
    Enogu/絵具/颜料/Paint, Genkou/原稿/原稿/Draft, Onpu/音符/音符/Note, Byoubu/屏風/屏风/Screen
""")
# What may follow a first part, in turn: its relation to the last main part, and what its name gains.
LATER_PARTS = [
    ("seq", Word("2", "2", "2", "II")),
    ("fan", Word("Gojitsudan", "後日談", "后日谈", "Epilogue")),
    ("seq", Word("3", "3", "3", "III")),
    ("preq", Word("Zero", "零", "零", "Zero")),
    ("alt", Word("Kanzenban", "完全版", "完全版", "Remake")),
]

THEMES = {
    "Mystery": ["Detective Work", "Locked Room", "Amnesia", "Conspiracy"],
    "Romance": ["Childhood Friends", "Love Letters", "Slow Burn", "School Festival"],
    "Science Fiction": ["Time Travel", "Androids", "Space Station", "Virtual Reality"],
    "Fantasy": ["Magic", "Dragons", "Folklore", "Another World"],
    "Horror": ["Ghosts", "Haunted House", "Urban Legend", "Isolation"],
    "Comedy": ["Slice of Life", "Parody", "Club Activities", "Cooking"],
    "Drama": ["Family", "Coming of Age", "Music", "Countryside"],
}
TECHNICAL_TAGS = ["Multiple Endings", "Linear Plot", "Voice Acting", "Puzzles"]
# The site must show none of these.
SPOILER_TAG, SEXUAL_TAG, CHARACTER_TAG = "Narrator Is the Culprit", "Sexual Content", "Heroine with Long Legs"
# A reader may type this one to avoid it.
AVOIDABLE_TAG, AVOIDABLE_ALIAS = "Netorare", "NTR"
TAG_ALIASES = {
    **{"Mystery": "Whodunit", "Science Fiction": "Sci-fi\nSF", "Time Travel": "Time Loop", "Androids": "Robots"},
    **{"Another World": "Isekai", "Nakige": "Crying Game", "Ghosts": "Spirits", AVOIDABLE_TAG: AVOIDABLE_ALIAS},
}

# A synopsis is an opening, its theme's middle, and some closings.
OPENINGS = [
    "The last train has gone, and Nagi is left in a town that is on no map.",
    "After seven years away, Haru comes home to close the family's shop.",
    "Every morning, somebody leaves a key on Rin's desk.",
    "Sora takes a job for the summer, and is told never to open the north door.",
]
MIDDLES = {
    "Mystery": "Then a guest vanishes from a locked room, and everyone remembers the evening differently.",
    "Romance": "An old friend is waiting there, with a promise that only one of them has kept.",
    "Science Fiction": "A radio in the attic is picking up next week's news.",
    "Fantasy": "The river's god has resigned, and the post must be filled by the new moon.",
    "Horror": "Each night there is one more pair of shoes in the hall.",
    "Comedy": "The cooking club needs a fifth member by Friday, and is not above kidnapping.",
    "Drama": "The school is to be pulled down in spring, and its choir has one concert left.",
}
CLOSINGS = [
    "The neighbours are kind, curious, and plainly agreed on what not to mention.",
    "There are [i]thirty days[/i] until the festival, and four people who might be persuaded to help.",
    "What is said on the first evening decides who is still there on the last.",
    "Some questions have waited a long time, and will not wait much longer.",
]
SPOILER_SENTENCE = "The narrator wrote all the letters."
