"""The sentences that the page says by itself, mostly before Python has loaded. The build gives it them."""

from game.translation import N_, _

_FAILURES = (
    N_("This browser cannot run the game: it lacks {feature}. Try a current Chrome, Edge, Firefox or Safari."),
    N_("The game's scripts could not be downloaded. Check your connection, and reload."),
    N_("Reload"),
)


def failure_text() -> dict[str, str]:
    """What default.tmpl says when no script of the game's can run, by its English there."""
    return {sentence: str(_(sentence)) for sentence in _FAILURES}


def page_text() -> dict[str, str]:
    return {
        "loading": _("Loading…"),
        "downloading": _("Downloading: {received} of {total} MB"),
        "starting_python": _("Starting Python…"),
        "loading_libraries": _("Loading the libraries…"),
        "loading_game": _("Loading the game…"),
        "will_start": _("It will start as soon as the game has loaded."),
        "not_downloaded": _("Could not download {file}: {cause}. Check your connection, and reload."),
        "reload": _("Reload"),
        "not_unpacked": _("Could not unpack {file}: {cause}. Reload to download it again."),
        "python_not_started": _(
            "Python did not start. The browser may be short of memory: close other tabs, and reload."
        ),
        "scripts_missing": _("The game's scripts could not be downloaded. Check your connection, and reload."),
        "old_webassembly": _("This browser's WebAssembly is too old. Try a current Chrome, Edge, Firefox or Safari."),
        "stopped": _("The game stopped with an error. {cause}"),
        "importer_missing": _("The importer could not start. Check your connection, and try again."),
        "import_failed": _("The import failed. {cause}"),
        "unreadable_file": _("The file cannot be read: {cause}"),
        "cannot_share": _("This page may not share here. Copy the link instead."),
        "unknown_pad": _("The browser does not know this pad's layout. Try its XInput mode, or another browser."),
        "muted": _("For sound, click or press a key: the browser does not count a pad."),
    }
