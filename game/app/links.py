"""The game's addresses: where shared links lead, and the widget that shows one."""

from __future__ import annotations

import re
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlencode, urlsplit

from msgspec import Struct

from game.app.platform import Environment
from game.app.widgets import Button, Widgets
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App

LEVEL_MARK, REPLAY_MARK, BOT_MARK = "#level=", "#replay=", "#bot="
ACTIVITY_OPTIONS = (
    "play",
    "edit",
    "code",
    "room",
    "bots",
    "mode",
    "arena",
    "skill",
    "seed",
    "specials",
    "rules",
    "daily",
    "beat",
)
_LOCAL = re.compile(r"\w+://(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])(:\d+)?(/|$)")
_COPIED_SECONDS = 2.5


def is_shared_link(text: str) -> bool:
    return LEVEL_MARK in text or REPLAY_MARK in text or BOT_MARK in text or _is_dare(text)


def _is_dare(text: str) -> bool:
    return "?daily=" in text or "&daily=" in text


def options_in(url: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(url).query, keep_blank_values=True))


def with_kept_options(address: str, opened_url: str) -> str:
    """Add the options that are no activity's, such as the render scale, from the address that the player opened."""
    query, mark, fragment = address.partition("#")
    query = "&".join(filter(None, (query, _kept_options(opened_url))))
    return f"?{query}{mark}{fragment}" if query else mark + fragment


@lru_cache(1)
def _kept_options(url: str) -> str:
    return urlencode({name: value for name, value in options_in(url).items() if name not in ACTIVITY_OPTIONS})


def public_url(environment: Environment, lan_url: str = "") -> str:
    """The base of a link for other people. `lan_url` is where the server says that its network reaches it.

    The page's own URL is the default. But a frame's changes with each upload to itch.io, and localhost is no use to
    anyone else, so in those cases the server's is better.
    """
    page, server = environment.page_url, environment.server_url
    if environment.published_url or not (_LOCAL.match(page) or environment.is_framed):
        return environment.published_url or page
    return lan_url or (server if server and (environment.is_framed or not _LOCAL.match(server)) else page)


class SharedLink(Struct, frozen=True):
    id: str
    label: str
    url: str
    copy: Button
    share: Button | None
    warning: str


class LinkBox:
    """Shows a link, with the buttons that copy it and that open the system's share sheet."""

    def __init__(self, app: App, id: str) -> None:
        self._app, self._id = app, id
        self._outcome, self._copied_at = "", -inf

    def widget(
        self,
        widgets: Widgets,
        label: str,
        url: str,
        invitation: str,
        primary: bool = False,
        copies_invitation: bool = False,
    ) -> SharedLink:
        app, text = self._app, f"{invitation} {url}" if copies_invitation else url
        copy_label = self._outcome if app.seconds < self._copied_at + _COPIED_SECONDS else _("Copy")
        copy = widgets.button(
            f"copy-{self._id}", copy_label, lambda: self._copy(text), primary=primary, enabled=bool(url)
        )
        share = None
        if app.environment.can_share and url:
            share = widgets.button(f"share-{self._id}", _("Share…"), lambda: app.platform.share(invitation, url))
        return SharedLink(self._id, label, text, copy, share, self._warning(url))

    def _copy(self, url: str) -> None:
        self._outcome = _("Copied") if self._app.platform.copy_text(url) else _("Copy it by hand")
        self._copied_at = self._app.seconds

    def _warning(self, url: str) -> str:
        if not _LOCAL.match(url):
            return ""
        if self._app.environment.server_url:
            return _("This link works only on this computer. For others, serve the game with --host 0.0.0.0.")
        return _("This link works only on this computer. For others, publish the site.")
