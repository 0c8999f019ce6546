"""What is wrong with a level, a replay or a model is said in a player's words, and in their language."""

import io
import re
import zlib
from zipfile import ZipFile

import pytest

from game.content.level_reader import parse_level
from game.errors import UserError
from game.models import stored_model
from game.models.importer import import_model
from game.paths import ROOT
from game.replay import replay_file
from tests.support.languages import latin_words, made_up_language

STORED, SAMPLES = ROOT / "tests" / "stored", ROOT / "tests" / "samples"
BOX = "format = 1\n[[box]]\ncenter = [0, 0, 0]\n"
TRIANGLE = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def refusal(read, data):
    with pytest.raises(UserError) as caught:
        read(data)
    return str(caught.value)


def replay_with_broken_text(name):
    data, start = (STORED / name).read_bytes(), len(replay_file.MAGIC) + 1
    return data[:start] + zlib.compress(zlib.decompress(data[start:]).replace(b"brawl", b"br\xffwl"))


@pytest.mark.parametrize("read", [parse_level, replay_file.unpack, stored_model.unpack])
def test_no_wrong_file_is_refused_in_pythons_words(read):
    files = [path.read_bytes() for path in (ROOT / "favicon.png", SAMPLES / "figure.glb", SAMPLES / "figure.obj")]
    files += [replay_with_broken_text(name) for name in ("format-1.replay", "format-2.replay")]
    files += ["format = 1".encode("utf-16"), b"format = 1\nname = '\xe9'", b"\xff" * 99, b""]
    files += [(SAMPLES / "figure.model").read_bytes().replace(b"figure", b"fig\xffre")]
    for data in files:
        assert not re.search("codec|decode|0x|Error", refusal(read, data))


def test_a_zip_with_a_broken_name_is_called_damaged(tmp_path):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("é.obj", TRIANGLE)
    (path := tmp_path / "a.zip").write_bytes(packed.getvalue().replace("é".encode(), b"\xff\xff"))
    assert refusal(import_model, path).endswith("the zip is cut short or damaged: download or pack it again")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "format = 9",
        "\0",
        BOX,
        BOX + "size = 1",
        BOX + "size = [1, 0, 1]",
        BOX + "size = [1]",
        BOX + "sizes = 1",
        BOX + "size = [1, 1, 1]\ntravel = [1, 1, 1]",
        "format = 1\n[box]",
        "format = 1\n" + "[[spawn]]\n" * 65,
    ],
    ids=range(11),
)
def test_a_levels_errors_leave_no_english_but_its_keys(text):
    with made_up_language():
        assert latin_words(refusal(parse_level, text.encode())) <= {"box", "size", "sizes", "spawn"}


def test_a_replays_errors_and_title_leave_no_english_but_names():
    data = (STORED / "format-2.replay").read_bytes()
    with made_up_language():
        assert latin_words(replay_file.unpack(data).title) == {"Mango", "Centre", "Court"}
        for wrong in (b"", data[:99], replay_file.MAGIC + b"\x09"):
            assert not latin_words(refusal(replay_file.unpack, wrong))
        assert not latin_words(refusal(replay_file.from_link, "é"))


def test_a_models_errors_warnings_and_steps_leave_no_english_but_its_files_names(tmp_path):
    texts = []
    (tmp_path / "a.mtl").write_text("newmtl a\nmap_Kd a.png")
    (path := tmp_path / "a.obj").write_bytes(b"mtllib a.mtl\nusemtl a\n" + TRIANGLE + b"f 7 8 9\nf 7 8 9\n")
    with made_up_language():
        texts += (warnings := import_model(path, lambda _, step: texts.append(step)).warnings)
        for name, data in ("b.obj", b""), ("b.vox", b"1"), ("b.zip", b"1"), ("b.glb", b"glTF"), ("b.obj", b"v 0 0 0"):
            (path := tmp_path / name).write_bytes(data)
            texts.append(refusal(import_model, path).removeprefix(str(path)))
    assert len(warnings) == 2 and latin_words(" ".join(texts)) <= {"a", "f", "png", "VOX"}
