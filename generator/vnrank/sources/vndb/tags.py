"""VNDB's tag scores, and which tags are fit to show."""

import polars as pl

from vnrank.catalogue.prose import plain_sentences
from vnrank.catalogue.tags import SexualTags, Tags
from vnrank.sources.vndb.tables import ALIASES, Tables

MAX_DEPTH = 15
PUBLIC_CATEGORIES = ["cont", "tech"]

# VNDB's numbers of the tags that have a part to play.
THEME, CHARACTER, SETTING, PLOT, STYLE, TYPE = 1, 20, 22, 24, 674, 285
MAINLY_ADULT = 214
# Nakige, Utsuge and Otome Game are genres to a reader, and five of Theme's children are not.
OTHER_GENRES, NOT_GENRES = [596, 693, 542], [360, 1638, 1930, 2086, 2441]
# Male, Female, Multiple, Adult and Non-human Protagonist, Protagonist with Voice Acting, and Adult Heroine.
PLAIN_CHARACTER_TAGS = [133, 134, 136, 137, 400, 135, 465]
# VNDB does not class these as sexual, but a reader would. "No Sexual Content" goes too: the filters have switches.
SEXUAL_WORDS = (
    r"(?i)\b(sexual|sex (cult|industry)|(non-)?erotic|incest|rape|prostitut\w+|brothel|fetish|nude|nudism|nympho"
    r"|breasts?|castration|threesome|strip|touching|body hair|(mother|father|brother|sister)/|impregnation|penis|naked"
    r"|panchira|bust size|bounciness|scat|soapland|love hotel|red-light|pole dancing|pillow talk|sugar dating|whipping"
    r"|clothing damage|feminization|omegaverse|encasement|slave auction|\w+ piercing|\w+ cosplay"
    r"|succubi|incubi|romancing a family|male pregnancy|pregnancy bad|fire torture|moxibustion|muscle growth)\b"
)


def tag_scores(tables: Tables) -> pl.DataFrame:
    """title_id, tag_id, score and spoiler level of every tag that applies.

    With U positive and D negative votes a tag applies if U > D, and scores mean(positive) × (U − D) / (U + D).
    """
    barred = tables["users"].filter(~pl.col("perm_tag"))["id"].implode()
    vote, up, down, spoiler = map(pl.col, ("vote", "up", "down", "spoiler"))
    return (
        tables["tags_vn"]
        .lazy()
        .filter(~pl.col("ignore"), pl.col("uid").is_null() | ~pl.col("uid").is_in(barred))
        .with_columns(up=vote > 0, down=vote < 0, points=vote.clip(0))
        .group_by("vid", "tag")
        .agg(spoiler.mean(), pl.col("up", "down", "points").sum())
        .filter(up > down)
        .join(tables["tags"].lazy().select("id", "defaultspoil"), left_on="tag", right_on="id")
        .select(
            title_id="vid",
            tag_id="tag",
            score=pl.col("points") / up * (up - down) / (up + down),
            spoiler=((spoiler > 0.4).cast(pl.Int32) + (spoiler > 1.3).cast(pl.Int32)).fill_null(pl.col("defaultspoil")),
        )
        .collect()
    )


def read_tags(tables: Tables) -> tuple[Tags, SexualTags]:
    every, links = tables["tags"], _living_links(tables)
    paths = _paths_upward(every, links)
    names = _public_names(every, links, paths)
    sexual = every.join(names, on="id", how="anti").select("id", "name", aliases=ALIASES).sort("id")
    is_public = pl.col("tag_id").is_in(names["id"].implode())
    scores = tag_scores(tables)
    tags = Tags(
        names=names.join(_wording(every, names, sexual["name"]), on="id").sort("id"),
        applied=scores.select("title_id", "tag_id", "score", is_shown=is_public & (pl.col("spoiler") == 0)),
        paths=paths.filter(pl.col("ancestor_id").is_in(names.filter("searchable")["id"].implode())),
        broader=_broader(names.filter("is_story")["id"], links),
    )
    sexual_paths = paths.filter(pl.col("ancestor_id").is_in(sexual["id"].implode())).unique()
    return tags, SexualTags(sexual, scores.filter(~is_public).select("title_id", "tag_id"), sexual_paths)


def mainly_adult_titles(tags: Tags) -> pl.DataFrame:
    return tags.applied.filter(tag_id=MAINLY_ADULT).select("title_id", "score")


def _living_links(tables: Tables) -> pl.DataFrame:
    """Without links to deleted parents. A tag that has no other keeps them, as they may have been sexual."""
    is_living = pl.col("parent").is_in(tables["tags"]["id"].implode())
    links = tables["tags_parents"].filter(is_living | ~is_living.any().over("id"))
    return links.with_columns(main=pl.col("main") | ~pl.col("main").any().over("id"))


def _wording(every: pl.DataFrame, names: pl.DataFrame, sexual_names: pl.Series) -> pl.DataFrame:
    """id, aliases and description, less each alias and sentence that names something sexual."""
    named = "".join(rf"|\b{name}\b" for name in sexual_names.filter(sexual_names != "").str.escape_regex())
    clean = pl.element().filter(~pl.element().str.contains(SEXUAL_WORDS + named))
    rows = every.join(names.select("id", "is_offered"), on="id")
    texts = rows.select("description", "is_offered").rows()
    sentences = pl.Series(
        [plain_sentences(text) if is_offered else [] for text, is_offered in texts], dtype=pl.List(pl.String)
    )
    return rows.select(
        "id",
        aliases=ALIASES.list.eval(clean),
        description=pl.lit(sentences).list.eval(clean).list.join("").str.strip_chars(),
    )


def _broader(story_ids: pl.Series, links: pl.DataFrame) -> pl.DataFrame:
    """See `Tags.broader`. A parent that no page shows is stepped over."""
    steps = links.select("parent", tag_id="id")
    shown = pl.col("tag_id").is_in(story_ids.implode())
    first = steps.filter(shown)
    onward = _paths_upward(
        first.select(id=pl.col("parent").unique()), links.filter(~pl.col("id").is_in(story_ids.implode()))
    )
    pairs = first.join(onward, left_on="parent", right_on="tag_id").select("tag_id", broader_id="ancestor_id")
    return pairs.filter(pl.col("broader_id").is_in(story_ids.implode())).unique().sort("tag_id", "broader_id")


def _public_names(every: pl.DataFrame, links: pl.DataFrame, paths: pl.DataFrame) -> pl.DataFrame:
    main_links = links.filter("main").group_by("id").agg(pl.min("parent"))
    public = every.filter(pl.col("cat").is_in(PUBLIC_CATEGORIES))
    id = pl.col("id")

    def under(ancestors: list[int], by: pl.DataFrame = paths) -> pl.Expr:
        return id.is_in(by.filter(pl.col("ancestor_id").is_in(ancestors))["tag_id"].implode())

    def is_root(tag_id: int) -> bool:
        return tag_id not in main_links["id"]

    # VNDB files a few content and technical tags under sexual ones, and their names show why.
    is_barred = id.is_in(paths.filter(~pl.col("ancestor_id").is_in(public["id"].implode()))["tag_id"].implode())
    # A tag such as "Succubus Heroine" has its main parent under Theme, but still describes a character.
    is_about_a_character = under([CHARACTER]) & is_root(CHARACTER)
    is_about_a_character |= pl.col("name").str.contains(" (Hero|Heroine|Protagonist)$")
    is_about_the_work = under([THEME, SETTING, PLOT, STYLE], _paths_upward(public, main_links)) & ~is_about_a_character
    is_story = (is_about_the_work | under([TYPE])) & ~pl.col("name").str.contains(SEXUAL_WORDS) & pl.col("searchable")
    is_genre = (pl.col("parent").eq_missing(THEME) & ~id.is_in(NOT_GENRES)) | id.is_in(OTHER_GENRES)
    return (
        public.filter(~is_barred)
        .join(main_links, on="id", how="left")
        .select(
            "id",
            "name",
            "searchable",
            "parent",
            is_story=is_story,
            is_subject=is_story & ((pl.col("cat") == "cont") | under([TYPE])),
            is_genre=is_story & is_genre,
            is_offered=is_story | id.is_in(PLAIN_CHARACTER_TAGS),
        )
        .sort("id")
    )


def _paths_upward(tags: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """tag_id, ancestor_id: a row for each path through `links`, the empty path included."""
    parents = links.select("parent", ancestor_id="id")
    levels = [tags.select(tag_id="id", ancestor_id="id")]
    while len(levels) <= MAX_DEPTH and levels[-1].height:
        levels.append(levels[-1].join(parents, on="ancestor_id").select("tag_id", ancestor_id="parent"))
    return pl.concat(levels)
