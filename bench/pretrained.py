"""The peers of the pretrained model, and the timing of `zslab embed`. Each command prints JSON.

    pretrained.py prepare FOLDER                 writes photos, and the vision tower in ONNX with 8-bit weights
    pretrained.py pytorch FOLDER THREADS         decodes and embeds the photos with `transformers`, in float32
    pretrained.py zslab FOLDER THREADS PROGRAM   does the same with `zslab embed`

Times are for each photo, and leave out loading the model.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

NAME = "google/siglip-base-patch16-224"
PHOTOS, SIZE = 16, (640, 480)
# PyTorch is no faster with larger batches on a CPU.
BATCH = 4


def timed(work: Callable[[], object]) -> np.ndarray:
    """The seconds and the CPU seconds that the work takes, with its child processes."""
    start = time.perf_counter(), sum(os.times()[:4])
    work()
    return np.subtract((time.perf_counter(), sum(os.times()[:4])), start)


def result(times: np.ndarray, embeddings: np.ndarray) -> dict:
    return {"seconds": times[0], "cpu": times[1], "embeddings": embeddings.tolist()}


def prepare(folder: Path) -> dict:
    import huggingface_hub

    (folder / "photos").mkdir(parents=True, exist_ok=True)
    sheet = Image.open("crate/emoji/data/sheet.webp").convert("RGB")
    for index in range(PHOTOS):
        top, left = 64 * index, 32 * index
        crop = sheet.crop((left, top, left + 128, top + 96))
        crop.resize(SIZE, Image.Resampling.BICUBIC).save(folder / f"photos/{index:02}.jpg", quality=90)
    if not (folder / "vision.onnx").exists():
        export(folder)
    return {"model": huggingface_hub.snapshot_download(NAME, allow_patterns=["*.json", "*.safetensors"])}


def export(folder: Path) -> None:
    import torch
    import transformers
    from onnxruntime.quantization import quantize_dynamic

    class Tower(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.tower = transformers.AutoModel.from_pretrained(NAME).vision_model

        def forward(self, pixels: torch.Tensor) -> torch.Tensor:
            return self.tower(pixels).pooler_output

    with tempfile.TemporaryDirectory() as scratch:
        exact, pixels = f"{scratch}/vision.onnx", (torch.zeros(1, 3, 224, 224),)
        torch.onnx.export(Tower().eval(), pixels, exact, input_names=["pixels"], output_names=["embedding"], dynamo=False)
        quantize_dynamic(exact, folder / "vision.onnx", op_types_to_quantize=["MatMul"])


def pytorch(folder: Path, threads: str) -> dict:
    import torch
    import transformers

    torch.set_num_threads(int(threads))
    model, processor = transformers.AutoModel.from_pretrained(NAME), transformers.AutoImageProcessor.from_pretrained(NAME)
    paths = sorted((folder / "photos").iterdir())
    rows: list[np.ndarray] = []

    @torch.inference_mode()
    def embed(paths: list[Path]) -> np.ndarray:
        inputs = processor(images=[Image.open(path) for path in paths], return_tensors="pt")
        return model.get_image_features(**inputs).pooler_output.numpy()

    embed(paths[:1])
    times = timed(lambda: rows.extend(embed(paths[at : at + BATCH]) for at in range(0, PHOTOS, BATCH)))
    return result(times / PHOTOS, np.concatenate(rows))


def zslab(folder: Path, threads: str, program: str) -> dict:
    """A run on one photo for each thread is subtracted from a run on those and all the photos."""
    with tempfile.TemporaryDirectory() as scratch:
        photos, out = Path(scratch, "photos"), f"{scratch}/out.npz"

        def run(cache: str) -> np.ndarray:
            command = [program, "embed", "--photos", str(photos), "--out", out, "--threads", threads]
            variables = os.environ | {"ZSLAB_CACHE": f"{scratch}/{cache}"}
            return timed(lambda: subprocess.run(command, env=variables, check=True, capture_output=True))

        photos.mkdir()
        for thread in range(int(threads)):
            Image.new("L", SIZE, thread % 256).save(photos / f"warm-{thread}.png")
        start = run("first")
        shutil.copytree(folder / "photos", photos, dirs_exist_ok=True)
        return result((run("second") - start) / PHOTOS, np.load(out)["images"][:PHOTOS]) | {"start": start[0]}


COMMANDS: dict[str, Callable[..., dict]] = {"prepare": prepare, "pytorch": pytorch, "zslab": zslab}
print(json.dumps(COMMANDS[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])))
