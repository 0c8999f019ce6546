"""The model that a member wears. A room only holds its bytes: each client checks what it fetches."""

from hashlib import sha256

from game.net.messages import MAX_MODEL_PART, ModelPart, UploadModel

PART_IN_MATCH = 512  # bytes. A match's snapshots leave little of a home connection's upload.


def model_digest(data: bytes | bytearray) -> str:
    return sha256(data).hexdigest()[:12] if data else ""


class StoredUpload:
    def __init__(self) -> None:
        self.digest = ""  # empty until the upload is complete
        self._data = bytearray()

    def receive(self, part: UploadModel) -> bool:
        """Return whether the digest has changed. A part out of turn is ignored, and its sender starts again."""
        before = self.digest
        if part.offset == 0:
            self.digest, self._data = "", bytearray()
        if part.offset == len(self._data) and not self.digest and part.offset + len(part.data) <= part.size:
            self._data += part.data
            self.digest = model_digest(self._data) if len(self._data) == part.size else ""
        return self.digest != before

    def part(self, number: int, offset: int, in_match: bool) -> ModelPart:
        end = offset + (PART_IN_MATCH if in_match else MAX_MODEL_PART)
        return ModelPart(number, size=len(self._data), offset=offset, data=bytes(self._data[offset:end]))
