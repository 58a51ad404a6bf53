"""Writes what `transformers` computes with the default model, in float32, for some of the project's pictures.

    pip install torch transformers sentencepiece protobuf pillow
    python crate/embed/tests/default-model/make.py
"""

from pathlib import Path

import numpy
import torch
import transformers
from PIL import Image, ImageOps

HERE = Path(__file__).parent
NAME = "google/siglip-base-patch16-224"
# The sheet of emoji is large and full of detail, so it shows resizing without antialiasing.
PHOTOS = ["crate/emoji/data/sheet.webp"] + [
    f"tests/reference/photos/files/{name}" for name in ["cmyk.jpg", "plain.jpg", "transparent.png", "turned-6.jpg"]
]
TEXTS = [
    "cat",
    "a photo of a cat",
    "A Photo of a CAT.",
    "a black/white <striped> zebra, facing left; it's   running!",
    "a carton of Arla Ecological Medium Fat Milk, 1.5%",
    "crème brûlée på en tallrik",
    "ＷＩＤＥ ﬁsh… 寿司 🍣",
    "",
    "a very long description of a small red bird " * 12,
]


def upright_over_white(path: str) -> Image.Image:
    photo = ImageOps.exif_transpose(Image.open(HERE.parents[3] / path)).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo).convert("RGB")


model, processor = transformers.AutoModel.from_pretrained(NAME), transformers.AutoProcessor.from_pretrained(NAME)
pixels = processor(images=[upright_over_white(path) for path in PHOTOS], return_tensors="pt").pixel_values
ids = processor.tokenizer(TEXTS, padding="max_length", truncation=True, return_tensors="pt").input_ids
with torch.no_grad():
    numpy.savez_compressed(
        HERE / "reference.npz",
        photos=PHOTOS,
        images=model.get_image_features(pixel_values=pixels).pooler_output.half().numpy(),
        texts=TEXTS,
        prompts=model.get_text_features(input_ids=ids).pooler_output.half().numpy(),
    )
