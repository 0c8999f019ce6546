"""Steps of the build that depend on the version of Python or of Pyodide."""

import io
import tarfile

import pytest

from game.errors import UserError
from game.site import tar_files
from game.site.patches.wasm_gc_guard import guarded


def tar(path, names):
    with tarfile.open(path, "w:gz") as archive:
        for name in names:
            member = tarfile.TarInfo(name)
            member.size = len(name)
            archive.addfile(member, io.BytesIO(name.encode()))
        link = tarfile.TarInfo("top/link")
        link.type, link.linkname = tarfile.SYMTYPE, "a.c"
        archive.addfile(link)
    return path


def test_an_archives_wanted_files_are_unpacked_on_a_python_that_has_no_filter(tmp_path, monkeypatch):
    for method in ("extract", "extractall"):
        monkeypatch.delattr(tarfile.TarFile, method)
    archive = tar(tmp_path / "a.tgz", ["top/a.c", "top/sub/b.c", "top/notes.txt"])
    tar_files.unpack(archive, folder := tmp_path / "out", lambda name: not name.endswith(".txt"))
    assert [path.read_text() for path in sorted(folder.rglob("*")) if not path.is_dir()] == ["top/a.c", "top/sub/b.c"]


def test_a_file_outside_the_archives_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="lies outside"):
        tar_files.unpack(tar(tmp_path / "a.tgz", ["top/../stray"]), tmp_path / "out")
    assert not (tmp_path / "stray").exists()


@pytest.mark.parametrize("name", ["pyodide.mjs", "pyodide.asm.mjs"])
def test_a_pyodide_that_the_guard_for_ios_does_not_fit_stops_the_build(name):
    with pytest.raises(UserError, match="wasm-gc"):
        guarded(name, b"export const loadPyodide = 0;")
