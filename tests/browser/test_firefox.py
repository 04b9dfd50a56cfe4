"""A short run of each scripted page in Firefox, which Playwright cannot drive: a page of ours frames them in turn."""

import json
import queue
import subprocess
from urllib.parse import urlsplit

from tests.awkward import BASE_PATH
from tests.browser.reading import stored_list
from tests.servers import StaticHandler, static_host

# An address, and an element that scripts fill, with its text.
EXPECTED = [
    ("./?developer=9", "h1", "by Small"),
    ("./?sort=taste", "tbody .predicted", "Predicted vote"),
    ("zh/discover/?developer=1", "#lists cite", "Dud"),
    ("v6/", ".predicted", "Predicted vote"),
    ("ja/compare/?a=v1&b=v3", "h1", "互角"),
    ("for-you/", "#picks .predicted", "Predicted vote"),
    ("for-you/glance/", "#glance .figures", "5titles read"),
    ("new/?lang=en", ".hidden-count", "2 titles hidden"),
    ("map/?v=v3&like=v1", "#selected", "Split"),
    ("about/#search", "[role=option]", "Alpha"),
]
RUNNER = """<!doctype html><meta charset="utf-8"><iframe width="900" height="700"></iframe><script type="module">
localStorage["vnrank-list"] = JSON.stringify(%s);
const frame = document.querySelector("iframe"), seen = [];
for (const [address, selector, text] of %s) {
  await new Promise((loaded) => Object.assign(frame, { onload: loaded, src: address }));
  const page = frame.contentDocument, read = () => page.querySelector(selector)?.textContent ?? "";
  if (address.endsWith("#search")) {
    const box = Object.assign(page.querySelector(".search input"), { value: "alpah" });
    box.focus();
    box.dispatchEvent(new Event("input"));
  }
  for (let tries = 0; tries < 500 && !read().includes(text); tries++) await new Promise((go) => setTimeout(go, 30));
  seen.push([read(), getComputedStyle(page.querySelector("header")).backgroundColor]);
}
fetch("report", { method: "POST", body: JSON.stringify(seen) });
</script>"""


def test_the_scripted_pages_work(firefox, worked_site, tmp_path):
    reports, own = queue.Queue(), stored_list({f"v{id}": 10 * id + 40 for id in range(1, 6)})["list"]

    class Handler(StaticHandler):
        def do_GET(self):
            if not self.path.endswith("/runner"):
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            return self.wfile.write((RUNNER % (json.dumps(own), json.dumps(EXPECTED))).encode())

        def do_POST(self):
            if self.path == f"{BASE_PATH}report":
                reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    with static_host(worked_site, BASE_PATH, Handler) as home:
        # Every other host is sent to the test's own server as a proxy, which serves none.
        preferences = {"network.proxy.type": 1, "network.proxy.failover_direct": False, "network.dns.disabled": True}
        for scheme in ("http", "ssl"):
            preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": urlsplit(home).port}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (tmp_path / "user.js").write_text("".join(lines))
        command = [firefox, "--headless", "--no-remote", "--profile", tmp_path, f"{home}runner"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
            try:
                seen = reports.get(timeout=240)
            finally:
                browser.terminate()
    for (address, _, expected), (text, background) in zip(EXPECTED, seen, strict=True):
        assert expected in text and background == "rgb(255, 255, 255)", address
