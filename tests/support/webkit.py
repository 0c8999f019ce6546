"""Opens WebKitGTK, which shares its engine with Safari, on a private X server."""

import os
import shutil
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.conftest import need


@contextmanager
def open_webkit(display):
    driver = need(shutil.which("WebKitWebDriver"), "needs WebKitWebDriver, from the package webkit2gtk-driver")
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = WebKitGTKService(driver, env=display, popen_kw={"start_new_session": True})
    try:
        with WebKitGTK(options, service) as browser:
            yield browser
    finally:
        with suppress(ProcessLookupError):  # A page's process may outlive the browser.
            os.killpg(service.process.pid, signal.SIGKILL)
