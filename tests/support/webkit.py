"""Opens WebKitGTK, which shares its engine with Safari, on a private X server."""

import shutil
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.conftest import need


def open_webkit(display):
    driver = need(shutil.which("WebKitWebDriver"), "needs WebKitWebDriver, from the package webkit2gtk-driver")
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return WebKitGTK(options, WebKitGTKService(driver, env=display))
