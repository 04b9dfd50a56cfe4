"""The gate after a deploy: a host may report success and go on serving the old site."""

from functools import partial
from pathlib import Path

import requests
from pydantic import BaseModel, ValidationError
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_exponential

from vnrank.site.addresses import BUILD_RECORD
from vnrank.support.background import in_background
from vnrank.support.errors import VnrankError

TIMEOUT_SECONDS = 30


class Build(BaseModel):
    id: str
    dump_timestamp: str
    sample: bool = False

    @property
    def dump_date(self) -> str:
        return self.dump_timestamp[:10]


def live_build(url: str) -> Build:
    """What the site at `url` says that it is."""
    address = f"{url.removesuffix('/')}/{BUILD_RECORD}"
    fetch = partial(requests.get, address, headers={"Cache-Control": "no-cache"}, timeout=TIMEOUT_SECONDS)
    try:
        reply = in_background(fetch).result(TIMEOUT_SECONDS)
        reply.raise_for_status()
        return Build.model_validate_json(reply.content)
    except TimeoutError as error:
        raise VnrankError(f"The live site did not answer within {TIMEOUT_SECONDS:g} seconds.") from error
    except requests.RequestException as error:
        raise VnrankError(f"The live site cannot be read: {error}.") from error
    except ValidationError as error:
        raise VnrankError(f"The live site is stale: {address} is not of this version.") from error


def check_live(url: str, record: Path, wait_seconds: float) -> str:
    """Asks until the site at `url` is the build that `record` describes, since a cache may hold the old one a while."""
    try:
        expected = Build.model_validate_json(record.read_bytes())
    except ValidationError as error:
        raise VnrankError(f"{record} is not the {BUILD_RECORD} of a site that this version built.") from error

    def ask() -> None:
        if (live := live_build(url)).id != expected.id:
            raise VnrankError(
                f"The live site is stale: it is build {live.id}, of the dump of {live.dump_date}, "
                f"and not {expected.id}."
            )

    is_stale = retry_if_exception_type(VnrankError)
    Retrying(retry=is_stale, stop=stop_after_delay(wait_seconds), wait=wait_exponential(0.25, 30), reraise=True)(ask)
    return f"{url} serves this build, of the dump of {expected.dump_date}."
