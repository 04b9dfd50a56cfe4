"""Title vectors in word2vec's text format."""

from pathlib import Path

import numpy as np
import polars as pl

from vnrank.site import addresses
from vnrank.site.addresses import TITLE_PREFIX
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError


def vectors_text(ids: Ints, vectors: Floats) -> bytes:
    rows = pl.DataFrame(vectors, orient="row").insert_column(0, title_codes(ids))
    body = rows.write_csv(separator=" ", include_header=False, float_precision=5)
    return f"{len(ids)} {vectors.shape[1]}\n{body}".encode()


def read_vectors(path: Path) -> tuple[Ints, Floats]:
    try:
        (count, dimensions), *rows = filter(None, map(str.split, path.read_text("utf-8-sig").lower().splitlines()))
        ids = np.array([addresses.id_of(row[0]) for row in rows], np.int32)
        vectors = np.array([row[1:] for row in rows], np.float32)
        if vectors.shape != (int(count), int(dimensions)) or not np.isfinite(vectors).all():
            raise ValueError(f"it does not hold {count} vectors of {dimensions} finite numbers")
    except (ValueError, OverflowError) as error:
        raise VnrankError(f"{path} is not the data/vectors.txt of a site: {error}.") from error
    return ids, vectors


def title_codes(ids: Ints) -> pl.Series:
    return (TITLE_PREFIX + pl.Series(ids).cast(pl.String)).alias("id")
