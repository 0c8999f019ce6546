"""Opens the files that a player has chosen or dropped. Wherever that was, each goes to the place for its kind."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from game.app import routes
from game.app.menus import editing, models
from game.app.notices import Offer
from game.content import level as level_format
from game.content.level_reader import load_level
from game.errors import UserError
from game.replay import replay_file
from game.store import backup, documents
from game.store.file_kinds import HEAD_BYTES, FileKind, describe_unknown, kind_of
from game.store.storage import PlayerFile
from game.store.zip_reader import Archive, LooseFiles, ZipReader
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App

_MAX_LOOKED_AT = 200  # files. More than that are a model's folder.
_MAX_IMAGES = 8  # beside a level, for its heights


async def open_files(app: App, files: Sequence[PlayerFile]) -> None:
    """Files that come with a model are its parts, and images that come with a level are its heights."""
    app.notices.clear()
    if backup.is_backup(unpacked := LooseFiles(files)):
        await _restore(app, unpacked)
        return
    if len(files) > _MAX_LOOKED_AT:
        await models.import_files(app, files)
        return
    kinds = [kind_of(file.name, await file.read(0, HEAD_BYTES)) for file in files]
    if "model" in kinds:
        await models.import_files(app, files)
        return
    images = [file for file, kind in zip(files, kinds) if kind == "image"][:_MAX_IMAGES]
    known = [(file, kind) for file, kind in zip(files, kinds) if kind not in ("image", "unknown")]
    problems = []
    for file, kind in known:
        try:
            await _open(app, file, kind, images)
        except UserError as error:
            problems.append(str(error))
    if problems:
        raise UserError(" ".join(problems))
    if images and not known:
        await _open_heights(app, images[0])
    elif files and not known:
        with _naming(files[0]):
            raise UserError(describe_unknown())


async def _open(app: App, file: PlayerFile, kind: FileKind, images: Sequence[PlayerFile]) -> None:
    if kind == "level":
        with await app.platform.folder_of([file, *images], level_format.MAX_BYTES + 1) as paths:
            level = load_level(paths[0], must_be_writable=True)
        await editing.open_level(app, level, source=file)
    elif kind == "bot":
        with _naming(file):
            await routes.code_a_bot(app, file=file)
    elif kind == "zip":
        await _open_zip(app, file)
    elif kind == "replay":
        routes.close_viewer(app)
        with _naming(file):
            recording = replay_file.unpack(await file.read(0, replay_file.MAX_BYTES + 1))
        routes.watch(app, recording)
    elif kind == "stored model":
        with _naming(file):
            if file.size > backup.MAX_MODEL_BYTES:
                raise UserError(_("it is over {size} MB").format(size=backup.MAX_MODEL_BYTES >> 20))
            await models.add(app, await file.read(0, file.size))
    else:
        with _naming(file):
            await _open_document(app, file, kind)


async def _open_heights(app: App, image: PlayerFile) -> None:
    if not (editor := app.game.editor):
        with _naming(image):
            raise UserError(
                _("a picture gives an arena its heights in the editor, or comes with a model as its texture")
            )
    with await app.platform.folder_of([image], level_format.MAX_BYTES + 1) as paths:
        editor.import_heightmap(paths[0])


async def _open_document(app: App, file: PlayerFile, kind: FileKind) -> None:
    store, data = app.store, await file.read(0, documents.MAX_BYTES + 1)
    if kind == "progress":
        backup.add_progress(store, documents.parse_document(data, store.progress.schema.format))
        app.notices.show(_("{file} has been added to your progress.").format(file=file.name))
        return
    before = store.settings.value
    backup.take_settings(store, documents.parse_document(data, store.settings.schema.format), {})
    text = _("Your settings are now those of {file}.").format(file=file.name)
    app.notices.show_undoable(text, store.settings.undoing(before))


async def _open_zip(app: App, file: PlayerFile) -> None:
    with _naming(file):
        archive = await ZipReader.open(file)
        has_model = any(kind_of(name, b"") == "model" for name in archive.members)
        if backup.is_backup(archive) or (backup.levels_in(archive) and not has_model):
            return await _restore(app, archive)
    return await models.import_files(app, [file])


async def _restore(app: App, archive: Archive) -> None:
    settings, before = app.store.settings, app.store.settings.value
    app.notices.show(_("Loading the backup…"))
    restored = await backup.restore_backup(app.store, archive)
    lines = [_("Added: {added}. Already here: {known}.").format(added=restored.added, known=restored.already_here)]
    if restored.has_documents:
        lines.append(_("Its progress has been added to yours, and its settings are in use."))
    if restored.problems:
        lines += [_("Unreadable: {count}.").format(count=len(restored.problems)), *restored.problems[:2]]
    lines += await app.game.model_library.load_worn()
    offer = Offer(_("Keep my settings"), settings.undoing(before)) if settings.value != before else None
    app.notices.show(" ".join(lines), offer)


@contextmanager
def _naming(file: PlayerFile) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{file.name}: {error}") from None
