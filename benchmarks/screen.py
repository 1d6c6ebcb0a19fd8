"""Enter-to-next and first-load weight of the annotation screen, at 200 ms of network delay.

python -m benchmarks.screen VOC_FOLDER
"""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from tests.support.installation import Installation

DELAY_MS = 200
PAUSES_MS = (1000, 250)  # a quick person, and a quicker one than any

# From the key's own time stamp until a frame with the next sentence and its photo is drawn.
STOPWATCH = """() => {
    window.waits = [];
    const byId = (id) => document.getElementById(id);
    const shown = () => !byId("work").hidden && !byId("stage").classList.contains("loading")
        && !document.querySelector(".blank.filled");
    addEventListener("keydown", ({ key, timeStamp }) => {
        const look = () => requestAnimationFrame(() => shown()
            ? setTimeout(() => waits.push(performance.now() - timeStamp))
            : look());
        if (key === "Enter") look();
    });
}"""
LOADS = "performance.getEntries().map((entry) => entry.toJSON())"


def open_screen(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"latency": DELAY_MS, **unlimited})
    page.goto(url)
    network.send("Network.clearBrowserCache")
    page.get_by_role("button", name="Start").click()
    page.wait_for_selector("#stage:not(.loading) img")
    return page


def report_weight(page: Page) -> None:
    loads = [load for load in page.evaluate(LOADS) if "transferSize" in load]
    files = [load for load in loads if "/photos/" not in load["name"]]
    sent, unpacked = (sum(f[size] for f in files) for size in ("transferSize", "decodedBodySize"))
    print(
        f"First load without photos: {sent / 1000:.0f} kB sent, {unpacked / 1000:.0f} kB unpacked"
    )


def processor_ms(meter: CDPSession) -> float:
    """Spent by the page's main thread. Unlike the wait, it hardly grows on a busy machine."""
    metrics = meter.send("Performance.getMetrics")["metrics"]
    return next(1000 * metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def report_waits(page: Page, answers: int, pause_ms: int) -> None:
    page.evaluate(STOPWATCH)
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})
    costs = []
    for count in range(1, answers + 1):
        page.keyboard.type("near ")
        page.wait_for_timeout(pause_ms)
        before = processor_ms(meter)
        page.keyboard.press("Enter")
        while page.evaluate("waits.length") < count:
            page.wait_for_timeout(50)
        costs.append(processor_ms(meter) - before)
    waits = page.evaluate("waits")
    saves = [load["duration"] for load in page.evaluate(LOADS) if "/answer/" in load["name"]]
    median, save = statistics.median(waits), statistics.median(saves)
    print(
        f"{answers} answers, {pause_ms} ms apart: next task after {median:.0f} ms (median), "
        f"{statistics.quantiles(waits, n=20)[-1]:.0f} ms (95%), {max(waits):.0f} ms (worst); "
        f"the page's processor time is {statistics.median(costs):.0f} ms of that; "
        f"a save takes {save:.0f} ms, {save / median:.0f} times as long"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a Pascal VOC folder")
    parser.add_argument("--answers", type=int, default=60)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Installation(Path(scratch) / "home") as installation,
        sync_playwright() as playwright,
    ):
        installation.run("import", options.photos, "--study", "screen")
        installation.serve("--workers", "1")
        key = installation.json("study", "screen")["join_key"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for pause_ms in PAUSES_MS:
            page = open_screen(browser, f"{installation.url}/join/screen/{key}/")
            if pause_ms == PAUSES_MS[0]:
                report_weight(page)
            report_waits(page, options.answers, pause_ms)
            page.close()


if __name__ == "__main__":
    main()
