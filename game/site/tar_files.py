"""Unpacks the tar archives that the build fetches."""

import tarfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from game.errors import UserError


def unpack(archive: Path, folder: Path, is_wanted: Callable[[str], bool] = lambda _: True) -> None:
    """Write an archive's regular files into a folder, without the one top folder that holds them all.

    `TarFile.extractall` would need its `filter` to be safe, which Python lacks before 3.11.4.
    """
    with tarfile.open(archive) as members:
        for member in members:
            if member.isfile() and is_wanted(member.name) and (file := members.extractfile(member)):
                path = folder.joinpath(*PurePosixPath(member.name).parts[1:])
                if not path.resolve().is_relative_to(folder.resolve()):
                    raise UserError(f"{archive.name} holds a file that lies outside it: {member.name}")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.read())
