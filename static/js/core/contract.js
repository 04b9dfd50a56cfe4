// Written by `python -m vnrank.site.data.contract` from the declarations in generator/vnrank/site/.
/** @typedef {{ids: Int32Array, names: string[][]}} AvoidableTags */
/** @typedef {{rows: TitleRow[], names: Record<string, NameRow[]>, genres: Record<string, Record<number, string>>}} FewCards */
/** @typedef {{titles: Record<number, TitleFacts>}} FactSheets */
/** @typedef {{mean: Int32Array, minutes: Int32Array, with_pages: Record<string, number[]>, developer: Int32Array[], person: Int32Array[], tag: Int32Array[]}} GlanceFacts */
/** @typedef {{codes: string[], ids: Int32Array[], editions: Int32Array[], names: Record<string, Record<string, string>>}} Holders */
/** @typedef {{names: Record<string, string>}} Makers */
/** @typedef {{x: Int32Array, y: Int32Array, units: number, regions: Region[]}} MapPoints */
/** @typedef {{rows: NameRow[]}} Names */
/** @typedef {{id: Int32Array, chance: Int32Array, behind: Int32Array, is_way_in: Int32Array}} Newcomer */
/** @typedef {{today: number, lately: number, arrivals: Arrival[], maker_names: string[], ranked_ids: Int32Array[], arrived_ids: Int32Array[]}} News */
/** @typedef {{id: Int32Array, behind_series: Int32Array, placed: number, part_ends: number[]}} Order */
/** @typedef {{id: Int32Array, opponents: Int32Array[], wins: Int32Array, losses: Int32Array, ties: Int32Array}} Pairs */
/** @typedef {{rows: TitleRow[], names: NameRow[], genres: Record<string, Record<number, string>>}} Part */
/** @typedef {{rank: Int32Array, score: Int32Array, places: number, previous: Int32Array}} Ranks */
/** @typedef {{kinds: string[], text: string, han_forms: string[], id: Int32Array, kind: Int32Array, year: Int32Array, count: Int32Array, fame: Int32Array, has_page: Int32Array, namings: string[], shown: Int32Array, title_ids: Int32Array[]}} SearchIndex */
/** @typedef {{lines: Record<number, LineData>}} Lines */
/** @typedef {{shelves: Record<string, ShelfData>}} Shelves */
/** @typedef {{methods: string[], ranks: Int32Array}} Sides */
/** @typedef {{rank: Int32Array, vndb: Int32Array, votes: Int32Array, year: Int32Array}} SortKeys */
/** @typedef {{thousandths: Int32Array}} Strengths */
/** @typedef {{id: Int32Array, mean: number, noise: number, bias_precision: number, units: number, bias: Int32Array, factors: Int32Array, doubt: Int32Array}} TasteModel */
/** @typedef {{rows: TitleRow[], genres: Record<string, Record<number, string>>}} Titles */
/** @typedef {{best: Int32Array[], starts: Int32Array[]}} TopicLists */
/** @typedef {{codes: number[], names: Record<string, (string | null)[]>, ids: Int32Array[], concealed_ids: Int32Array[], roles: Int32Array[], role_names: string[]}} TopicHolders */
/** @typedef {{vectors: Int32Array}} Vectors */
/** @typedef {{id: Int32Array, other: Int32Array, root: Int32Array, width: number, lines: Record<number, LineData>}} PickWeights */
/** @typedef {{key: string, label: string, control: ("menu" | "number" | "boxes" | "switch" | "adult" | "developer" | "person" | "tag"), codes: string, match: ("any" | "all" | "none" | "least" | "most"), of: ("title" | "edition"), choices: string, options: Record<string, string>, is_preference: boolean, parts: number, is_for_picks: boolean, needs_list: boolean}} Filter */
/** @typedef {{title: ShownTitle, rank: number, range: string, rise: string, fall: string, score: string, sides: Record<string, (number | string)>, above_vndb: string, below_vndb: string}} ShownRow */
/** @typedef {{first: (PageLink | null), gap_before: string, previous: (PageLink | null), current: PageLink, next: (PageLink | null), gap_after: string, last: (PageLink | null)}} ShownPager */
/** @typedef {{id: number, position: number, cover: number, has_thumbnail: boolean, is_landscape: boolean, year: number, is_expected: boolean, length: number, hours: number, adult_mark: number, status_mark: number, genre_id: number, votes: number, is_ranked: boolean, rank: number, low: number, high: number, vndb: number, vndb_rank: number, score: number, series: number, is_provisional: boolean, start_id: number, first_id: number, is_extra: boolean, is_way_in: boolean}} TitleRow */
/** @typedef {{name: string, lang: string, developer: string}} NameRow */
/** @typedef {{facts: Facts, credits: Record<string, number[]>, languages: Record<string, string>, platforms: string[], stores: string[], ages: number[], voiced: string, is_free: boolean}} TitleFacts */
/** @typedef {{x: number, y: number, tags: Record<string, string[]>}} Region */
/** @typedef {{id: number, released: number, language: string}} Arrival */
/** @typedef {{parts: number[][], extras: number[][], follower: (number | null), is_extra: boolean}} LineData */
/** @typedef {{ids: number[], figures: Record<string, string[]>}} ShelfData */
/** @typedef {{id: number, href: string, name: string, lang: string, initial: string, cover: string, shape: string, score: string, standing: string, developer: string, developer_code: string, year_and_votes: string, length: string, kind: string, adult: string, status: string, provisional: string, after: (ShownLink | null), extra_of: (ShownLink | null), optionally_after: (ShownLink | null), series_began_with: (ShownLink | null)}} ShownTitle */
/** @typedef {{number: number, href: string}} PageLink */
/** @typedef {{released: number, mainly_adult: boolean, wishes: number, dropped: (number | null), usual_dropped: (number | null)}} Facts */
/** @typedef {{id: number, href: string, name: string, lang: string}} ShownLink */
/** @typedef {{avoidable: AvoidableTags, cards: FewCards, facts: FactSheets, glance: GlanceFacts, holders: Holders, makers: Makers, map: MapPoints, names: Names, newcomer: Newcomer, news: News, order: Order, pairs: Pairs, part: Part, ranks: Ranks, search: SearchIndex, series: Lines, shelves: Shelves, sides: Sides, sort_keys: SortKeys, strength: Strengths, taste: TasteModel, titles: Titles, topic_lists: TopicLists, topics: TopicHolders, vectors: Vectors, weights: PickWeights}} DataFiles */
export const SHARDS = {"cards": 256, "facts": 64, "pairs": 256, "topics": 64, "weights": 128};
export const LABELS = {"lengths": ["", "Very short", "Short", "Medium", "Long", "Very long"], "adult_marks": ["", "18+ edition", "18+"], "status_marks": ["", "In development", "Cancelled"], "language_notes": {"fan": "By fans", "partial": "Partial", "machine": "Machine translation"}, "voiced": {"fully": "Fully voiced", "partly": "Partly voiced", "voiced": "Voiced", "adult_scenes": "Voiced in adult scenes only", "none": "Not voiced", "varies": "Voices vary by edition"}, "standard_codes": {"ta": "tl", "ck": "chr", "pt-br": "pt_BR", "pt-pt": "pt_PT", "zh-Hans": "zh_Hans", "zh-Hant": "zh_Hant"}, "roles": {"writer": "Writer", "director": "Director", "artist": "Artist", "composer": "Composer"}, "platforms": {"win": "Windows", "lin": "Linux", "mac": "macOS", "ios": "iOS", "and": "Android", "dos": "DOS", "web": "Browser", "mob": "Other mobile", "oth": "Other", "dvd": "DVD", "bdp": "Blu-ray", "swi": "Switch", "sw2": "Switch 2", "wii": "Wii", "wiu": "Wii U", "n3d": "3DS", "nds": "DS", "vnd": "VNDS", "gba": "Game Boy Advance", "gbc": "Game Boy Color", "nes": "Famicom", "sfc": "Super Famicom", "ps1": "PS1", "ps2": "PS2", "ps3": "PS3", "ps4": "PS4", "ps5": "PS5", "psp": "PSP", "psv": "PS Vita", "xb1": "Xbox", "xb3": "Xbox 360", "xbo": "Xbox One", "xxs": "Xbox Series X/S", "tdo": "3DO", "msx": "MSX", "drc": "Dreamcast", "sat": "Saturn", "smd": "Mega Drive", "scd": "Mega-CD", "pce": "PC Engine", "pcf": "PC-FX", "p88": "PC-88", "p98": "PC-98", "fm7": "FM-7", "fm8": "FM-8", "fmt": "FM Towns", "x1s": "X1", "x68": "X68000"}};
/** @type {Filter[]} */
export const FILTERS = [
  {"key":"lang","label":"Available in","control":"menu","codes":"languages","match":"any","of":"edition","choices":"language","options":{},"is_preference":true,"parts":16,"is_for_picks":true,"needs_list":false},
  {"key":"platform","label":"Platform","control":"menu","codes":"platforms","match":"any","of":"edition","choices":"platform","options":{},"is_preference":true,"parts":16,"is_for_picks":true,"needs_list":false},
  {"key":"notmainlyadult","label":"Not mainly adult content","control":"adult","codes":"NOT mainly_adult","match":"any","of":"title","choices":"","options":{},"is_preference":true,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"allages","label":"Has an all-ages edition","control":"adult","codes":"is_all_ages","match":"any","of":"edition","choices":"","options":{},"is_preference":true,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"noadult","label":"No adult edition","control":"adult","codes":"NOT adult","match":"any","of":"title","choices":"","options":{},"is_preference":true,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"without","label":"Without tags","control":"tag","codes":"","match":"none","of":"title","choices":"","options":{},"is_preference":true,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"tag","label":"With tags","control":"tag","codes":"","match":"all","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"from","label":"From year","control":"number","codes":"NULLIF(year, 0)","match":"least","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"to","label":"To year","control":"number","codes":"NULLIF(year, 0)","match":"most","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"hours","label":"Hours, at most","control":"number","codes":"CASE WHEN hours > 0 THEN hours WHEN length = 1 THEN 2 WHEN length = 2 THEN 10 WHEN length = 3 THEN 30 WHEN length = 4 THEN 50 END","match":"most","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"votes","label":"Votes, at least","control":"number","codes":"votes","match":"least","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"origin","label":"Original language","control":"menu","codes":"language","match":"any","of":"title","choices":"language","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"store","label":"Store","control":"menu","codes":"sites","match":"any","of":"edition","choices":"","options":{"steam":"Steam","gog":"GOG","itch":"itch.io","gamejolt":"Game Jolt","freem":"Freem!","novelgam":"Novel Game Collection","booth":"BOOTH","appstore":"App Store","googplay":"Google Play","nintendo":"Nintendo","nintendo_jp":"Nintendo (JP)","nintendo_hk":"Nintendo (HK)","playstation_na":"PlayStation (NA)","playstation_eu":"PlayStation (EU)","playstation_jp":"PlayStation (JP)","playstation_hk":"PlayStation (HK)","jastusa":"JAST USA","mg":"MangaGamer","denpa":"Denpasoft","kagura":"Kagura Games","johren":"Johren","fakku":"FAKKU","dlsite":"DLsite","dmm":"DMM","getchu":"Getchu"},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"developer","label":"Developer","control":"developer","codes":"","match":"any","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"staff","label":"Staff","control":"person","codes":"","match":"any","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"role","label":"Their role","control":"menu","codes":"","match":"any","of":"title","choices":"","options":{"scenario":"Writer","director":"Director","art":"Artist","chardesign":"Character designer","music":"Composer"},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"length","label":"Length","control":"boxes","codes":"NULLIF(length, 0)","match":"any","of":"title","choices":"length_in_hours","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"free","label":"Free","control":"switch","codes":"is_free","match":"any","of":"edition","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"official","label":"Official edition","control":"switch","codes":"is_official","match":"any","of":"edition","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":true,"needs_list":false},
  {"key":"wayin","label":"A good place to start","control":"switch","codes":"is_way_in","match":"any","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":false,"needs_list":false},
  {"key":"series","label":"One from a series","control":"switch","codes":"","match":"any","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":false,"needs_list":false},
  {"key":"unread","label":"Not yet read","control":"switch","codes":"","match":"any","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":false,"needs_list":true},
  {"key":"wishlist","label":"On my wishlist","control":"switch","codes":"","match":"any","of":"title","choices":"","options":{},"is_preference":false,"parts":0,"is_for_picks":false,"needs_list":true},
];
