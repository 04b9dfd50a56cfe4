"""Times `vnrank preview ARGUMENTS` to its first page, and from saving a template to the reloaded page."""

import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

from playwright.sync_api import sync_playwright

from vnrank.site.folders import TEMPLATES


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.route("https://t.vndb.org/**", lambda route: route.abort())
        start = time.perf_counter()
        command = [sys.executable, "-m", "vnrank", "preview", "--port", "0", *sys.argv[1:]]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as preview, ExitStack() as at_end:
            at_end.callback(preview.terminate)
            page.goto(preview.stdout.readline().split()[1])
            print(f"First page: {time.perf_counter() - start:.2f} s")
            template = TEMPLATES / "ranking.html"
            for _ in range(3):
                time.sleep(1)
                start = time.perf_counter()
                with page.expect_navigation():
                    template.write_bytes(template.read_bytes())
                print(f"Reloaded: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
