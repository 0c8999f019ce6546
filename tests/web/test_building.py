"""The build itself: what stops it, what it shows, what it keeps, and how it follows edits."""

import json
import os
import sys
import time
from threading import Barrier

import brotli
import pytest

from game.errors import UserError
from game.paths import ROOT
from game.site import download_cache
from game.site.build import build_site
from game.site.programs import run_quietly
from game.site.runtime_bundles import DECODER
from game.site.smoke_test import smoke_test
from tools.pixel_loops import compile_object
from tools.prepare import side_by_side
from tools.serve import Rebuilder, is_source


def packs_of(site):
    return {path.name.rsplit(".", 2)[0]: path for path in sorted(site.glob("runtime/*.pack"))}


@pytest.mark.parametrize(
    ("part", "good", "bad", "cause"),
    [
        ("pygame_ce", b"PyInit_base", b"PyInit_none", "pygame"),
        ("dodgeball.apk", b"return pygame.image.load(", b"return pygame.image.lost(", "has no attribute 'lost'"),
    ],
    ids=["wheel", "image"],
)
def test_a_runtime_that_does_not_work_stops_the_build_with_the_cause(site, tmp_path, part, good, bad, cause):
    packs = packs_of(site)
    name = next(name for name in packs if name.startswith(part))
    contents = brotli.decompress(packs[name].read_bytes())
    assert good in contents
    packs[name] = tmp_path / "broken.pack"
    packs[name].write_bytes(brotli.compress(contents.replace(good, bad), quality=1))
    with pytest.raises(UserError, match=f"(?s)does not work.*{cause}"):
        smoke_test(packs)


def test_a_draft_keeps_the_last_releases_packs_and_no_older_file(site, tmp_path):
    (tmp_path / "runtime").mkdir()
    for name in ("runtime/last.pack", "runtime/older.pack", "gone.mjs"):
        (tmp_path / name).touch()
    (tmp_path / "release.json").write_text(json.dumps({"files": {"runtime/last.pack": "", "gone.mjs?v=1": ""}}))
    build_site(tmp_path, is_draft=True)
    assert packs_of(tmp_path).keys() == packs_of(site).keys() - {DECODER.name} | {"last"}, "a draft has no Brotli"
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in site.iterdir()}


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    del packages[""]  # the project itself
    assert packages and all("integrity" in package and "resolved" not in package for package in packages.values())


def test_the_notices_have_the_licence_of_each_bundled_library(site):
    notices = (site / "NOTICES.txt").read_text("utf-8")
    assert "lit-html/LICENSE" in notices and "uqr/LICENSE" in notices and "eslint" not in notices


@pytest.mark.parametrize(("target", "magic"), [("x86_64-windows", b"\x64\x86"), ("aarch64-macos", b"\xcf\xfa")])
def test_the_c_loops_compile_for_other_systems(tmp_path, target, magic):
    assert compile_object(tmp_path, "-target", target).read_bytes().startswith(magic)


def test_a_programs_log_is_shown_only_if_it_fails(capfd):
    script = "import sys; print('first'); print('last', file=sys.stderr); sys.exit(int(sys.argv[1]))"
    run_quietly("it failed", sys.executable, "-u", "-c", script, "0")
    assert capfd.readouterr() == ("", "")
    with pytest.raises(UserError, match="it failed:\nfirst\nlast"):
        run_quietly("it failed", sys.executable, "-u", "-c", script, "1")


def test_steps_run_side_by_side_and_any_failure_stops_the_build():
    both = Barrier(2, timeout=60)

    def failing():
        both.wait()
        raise UserError("the cause")

    with pytest.raises(UserError, match="the cause"):
        side_by_side({"one": both.wait, "other": failing})


def test_the_cache_loses_only_the_builds_own_files_that_are_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("DODGEBALL_CACHE", str(tmp_path))
    names = "fbx-0123abcd.wasm", "fbx-4567abcd.wasm", "packs/0123456789abcdef/a.pack", "notes.txt", "fbx-mine.wasm"
    for path in (tmp_path / name for name in names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    download_cache.mark_as_used(tmp_path / names[1])
    download_cache.remove_unused()
    assert [name for name in names if (tmp_path / name).exists()] == [names[1], *names[3:]]


@pytest.mark.parametrize(
    ("compiler", "builds"),
    [
        ("open('game/core.wasm', 'w')", ["interpreted", "compiled"]),
        ("pass", ["interpreted"]),
        ("1 / 0", ["interpreted"]),
    ],
    ids=["compiles", "has nothing to do", "fails"],
)
def test_an_edit_is_built_at_once_and_again_if_compiling_changes_anything(tmp_path, compiler, builds):
    (tmp_path / "game").mkdir()
    build = "import os; print('compiled' if os.listdir('game') else 'interpreted', file=open('log', 'a'))"
    rebuilder = Rebuilder([sys.executable, "-c", compiler], [sys.executable, "-c", build], tmp_path)

    def edits():
        yield True
        while rebuilder.has_work_left:
            time.sleep(0.01)
            yield False

    rebuilder.follow(edits())
    assert (tmp_path / "log").read_text().split() == builds


def test_what_a_build_writes_is_not_an_edit():
    sources = "game/vector.py", "web/page/main.mjs", "assets/levels/park.toml", "default.tmpl"
    built = "game/render/pixels.wasm", "game/compiled/native/a.so", "web/page/generated/types.d.ts"
    assert tuple(name for name in sources + built if is_source(ROOT / name)) == sources
