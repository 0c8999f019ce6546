"""A Wavefront .obj and its .mtl as loose triangles."""

import re
from array import array
from collections.abc import Iterator
from functools import cache, partial
from pathlib import PurePosixPath

import numpy as np

from game.errors import UserError
from game.models.bundle import EXPORT, Bundle
from game.models.scene import Image, Look, Scene, Soup, blank_vertices, check_triangles, mixed
from game.models.stored import Bone

_GREY = (0.8, 0.8, 0.8)
_MAP_OPTIONS = re.compile(r"^(-(?:imfchan|type)\s+\w+\s+|-\w+(?:\s+(?:on|off|[-+]?[\d.]+(?=\s)))+\s+)*")


class _Lists:
    """The file's lists. Row 0 of each is what a corner gets if it names none."""

    def __init__(self) -> None:
        self.places, self.uvs, self.normals = array("f", [0] * 6), array("f", [0] * 2), array("f", [0] * 3)
        self.corners: dict[str, array[int]] = {}  # by material: a place, a uv and a normal for each
        self.libraries: list[str] = []
        self.triangles, self._material = 0, ""

    def read(self, key: str, rest: str) -> None:
        words = rest.partition("#")[0].split()
        if key == "v":
            x, y, z, *color = map(float, words)
            self.places.extend((x, y, z, *(color[:3] if len(color) >= 3 else (-1, -1, -1))))
        elif key == "vt":
            u, v, *_ = *map(float, words), 0.0
            self.uvs.extend((u, 1 - v))
        elif key == "vn":
            x, y, z = map(float, words)
            self.normals.extend((x, y, z))
        elif key == "f":
            first, last, _, *_ = corners = [self._corner(word) for word in words]
            self.triangles += len(corners) - 2
            check_triangles(self.triangles)
            kept = self.corners.setdefault(self._material, array("i"))
            for corner in corners[2:]:
                kept.extend(first + last + corner)
                last = corner
        elif key == "usemtl":
            self._material = rest
        elif key == "mtllib":
            self.libraries.append(rest)

    def _corner(self, word: str) -> tuple[int, int, int]:
        a, b, c, *_ = f"{word}/0/0".split("/")
        place, uv, normal = int(a), int(b or 0), int(c or 0)
        if not place:
            raise ValueError
        if place < 0 or uv < 0 or normal < 0:  # counted back from the latest
            place += (place < 0) * len(self.places) // 6
            uv += (uv < 0) * len(self.uvs) // 2
            normal += (normal < 0) * len(self.normals) // 3
        return place, uv, normal


def read_obj(data: bytes, bundle: Bundle) -> Scene:
    lists = _Lists()
    for number, key, rest in _statements(data):
        try:
            lists.read(key, rest)
        except (ValueError, OverflowError):
            raise UserError(f"line {number} is cut short or damaged (`{key} {rest:.40}`): export it again") from None
    warnings: list[str] = []
    library = _read_libraries(lists.libraries, bundle, warnings)
    looks = [library.get(name, Look(two_sided=True, plain=_GREY)) for name in lists.corners]
    tables = [
        np.reshape(values, (-1, width)) for values, width in ((lists.places, 6), (lists.uvs, 2), (lists.normals, 3))
    ]
    tables[0][:, 3:] /= 255 if tables[0][:, 3:].max() > 1.5 else 1

    soups = []
    for index, (look, listed) in enumerate(zip(looks, lists.corners.values(), strict=True)):
        corners = np.reshape(listed, (-1, 3))
        if corners.min() < 0 or (corners.max(axis=0) >= [len(table) for table in tables]).any():
            raise UserError(f"a face uses a vertex that is not there, so the file is cut short or damaged: {EXPORT}")
        vertices = blank_vertices(len(corners))
        places, vertices["uv"], vertices["normal"] = (
            table[rows] for table, rows in zip(tables, corners.T, strict=True)
        )
        vertices["place"] = places[:, :3]
        vertices["color"] = np.where(places[:, 3:] >= 0, places[:, 3:], 1 if look.image else look.plain)
        triangles = np.arange(len(corners), dtype=np.int32).reshape(-1, 3)
        soups.append(Soup(vertices, triangles, np.full(len(triangles), index, np.int32)))
    return Scene(mixed(soups), looks, [Bone("", None, (0, 0, 0))], lists.triangles, warnings)


def _statements(data: bytes) -> Iterator[tuple[int, str, str]]:
    text = re.sub(r"\\\r?\n", " ", data.decode("utf-8-sig", "replace"))
    for number, line in enumerate(text.splitlines(), 1):
        if words := line.split(maxsplit=1):
            yield number, words[0], words[1].strip() if len(words) > 1 else ""


def _read_libraries(names: list[str], bundle: Bundle, warnings: list[str]) -> dict[str, Look]:
    looks: dict[str, Look] = {}
    image = cache(lambda name: Image(name, partial(bundle.read, name)))
    for line in list(dict.fromkeys(names))[:100]:
        # One name with spaces, several names, or a library that was renamed along with the model.
        guesses = ([line.strip('"')], line.split(), [PurePosixPath(bundle.main.name).with_suffix(".mtl").name])
        found = next(
            filter(None, (b"\n".join(bundle.read(name) or b"" for name in guess).strip() for guess in guesses)), b""
        )
        if not found:
            warnings.append(f"{line:.120} is missing, so it has no colours: give it together with the model")
        current = ""
        for _, key, rest in _statements(found):
            look = looks.get(current, Look(cutoff=0.5, two_sided=True, plain=_GREY))
            if key == "newmtl":
                current = rest
            elif key == "Kd" and len(numbers := re.findall(r"\d*\.?\d+(?:e[-+]?\d+)?", rest)) in (1, 3):
                red, green, blue = map(float, (numbers * 3)[:3])
                looks[current] = look._replace(plain=(red, green, blue))
            elif key.lower() == "map_kd":
                looks[current] = look._replace(image=image(_MAP_OPTIONS.sub("", rest).strip('"')))
    return looks
