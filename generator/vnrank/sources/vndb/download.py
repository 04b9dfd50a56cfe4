"""Downloads a dump into the user's cache, unless the server says that the cached copy is current."""

import hashlib
import os
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO

import msgspec
import requests
from filelock import FileLock
from platformdirs import user_cache_path
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_exponential

from vnrank.support.background import in_background
from vnrank.support.errors import VnrankError
from vnrank.support.progress import transfer

TIMEOUT_SECONDS = 30
# A server that sends less than this in that time is given up on: at such a rate the dump would take five hours.
LEAST_BYTES = 300_000
ATTEMPTS = 4
CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}

Headers = dict[str, str]


@contextmanager
def downloaded(url: str, max_gb: float) -> Iterator[Path]:
    """The archive at `url`. It enters the cache only if the caller could read it, so a broken one never sticks."""
    cache = Path(os.environ.get("VNRANK_CACHE") or user_cache_path("vnrank"))
    cache.mkdir(parents=True, exist_ok=True)
    stem = cache / hashlib.sha256(url.encode()).hexdigest()[:16]
    archive, partial, record = (stem.with_suffix(suffix) for suffix in (".zst", ".part", ".json"))
    with FileLock(stem.with_suffix(".lock")):
        known = _read_record(record) if archive.exists() else {}
        try:
            fresh = _fetch(url, partial, known, max_gb)
            # The record is put back only after a good read, so a copy that has gone bad on disk is fetched anew.
            record.unlink(missing_ok=True)
            yield archive if fresh is None else partial
            if fresh is not None:
                partial.replace(archive)
            partial.write_bytes(msgspec.json.encode(known if fresh is None else fresh))
            partial.replace(record)
        except requests.RequestException as error:
            raise VnrankError(
                f"Could not download {url}: {_reason(error)}. Try again later, or try vnrank offline with --sample."
            ) from error
        finally:
            partial.unlink(missing_ok=True)


def _read_record(record: Path) -> Headers:
    """The conditions for the next request. Without a sound record there are none, and the dump is fetched anew."""
    with suppress(FileNotFoundError, msgspec.DecodeError, msgspec.ValidationError):
        return msgspec.json.decode(record.read_bytes(), type=Headers)
    return {}


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code in (408, 429) or error.response.status_code >= 500
    return isinstance(error, requests.ConnectionError | requests.Timeout | requests.exceptions.ChunkedEncodingError)


@retry(retry=retry_if_exception(_may_pass), stop=stop_after_attempt(ATTEMPTS), wait=wait_exponential(), reraise=True)
def _fetch(url: str, target: Path, conditions: Headers, max_gb: float) -> Headers | None:
    """Save the body, and return the headers for the next conditional request; None if nothing has changed."""
    with target.open("wb") as file:
        outcome = in_background(lambda: _receive(url, file, conditions, max_gb))
        received = 0
        while wait([outcome], TIMEOUT_SECONDS).not_done:
            if file.tell() < received + LEAST_BYTES:
                raise requests.Timeout
            received = file.tell()
        return outcome.result()


def _receive(url: str, file: BinaryIO, conditions: Headers, max_gb: float) -> Headers | None:
    headers = {"User-Agent": f"vnrank/{version('vnrank')}", **conditions}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        if conditions and response.status_code == requests.codes.not_modified:
            return None
        size = response.raw.length_remaining or 0
        with transfer("Downloading", size or None) as advance:
            for chunk in response.iter_content(1 << 16):
                if max(size, file.tell()) > max_gb * 1e9:
                    raise VnrankError(f"{url} is over the limit of {max_gb:g} GB. If genuine, raise max_unpacked_gb.")
                advance(file.write(chunk))
        return {ask: response.headers[told] for told, ask in CONDITIONS.items() if told in response.headers}


def _reason(error: requests.RequestException) -> str:
    match error:
        case requests.HTTPError(response=response) if response is not None:
            return f"the server answered {response.status_code} {response.reason}"
        case requests.Timeout():
            return "the server timed out, or is far too slow"
        case requests.exceptions.ChunkedEncodingError():
            return "the download was cut short"
        case requests.exceptions.SSLError():
            return "the server's certificate was not accepted"
        case requests.ConnectionError():
            return "there is no network connection to the server"
    return str(error)
