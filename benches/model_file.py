"""Reading a .natmal file, which is safetensors."""

import json
from pathlib import Path
from typing import Any

import numpy as np


class ModelFile:
    def __init__(self, path: Path) -> None:
        self.file = path.read_bytes()
        self.start = 8 + int.from_bytes(self.file[:8], "little")
        self.header = json.loads(self.file[8 : self.start])
        self.manifest = json.loads(self.header["__metadata__"]["natmal"])

    def tensor(self, name: str, dtype: str) -> np.ndarray[Any, np.dtype[Any]]:
        first, end = (self.start + offset for offset in self.header[name]["data_offsets"])
        return np.frombuffer(self.file[first:end], dtype).reshape(self.header[name]["shape"])

    def strings(self, name: str) -> list[str]:
        text, ends = self.tensor(name, "u1").tobytes(), self.tensor(f"{name}.ends", "<u4").tolist()
        return [text[first:end].decode() for first, end in zip([0, *ends], ends, strict=False)]
