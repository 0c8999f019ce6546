"""Measures the memory of a page in Chromium, with all its workers. It needs Linux."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Browser


def peak_megabytes(browser: Browser) -> float:
    """The most that any of the browser's page processes has had resident, since it started."""
    return max(_peaks(browser)) * 1024 / 1e6


def _peaks(browser: Browser) -> Iterator[int]:
    session = browser.new_browser_cdp_session()
    for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
        if process["type"] == "renderer":
            with suppress(OSError):  # It has ended meanwhile.
                yield int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process['id']}/status").read_text())[0])
    session.detach()
