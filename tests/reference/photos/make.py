"""Writes small photos in every supported form, and the pixels that transformers gives for each.

Run it from this folder. It needs transformers, Pillow and NumPy.
"""

import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from transformers import CLIPImageProcessor, SiglipImageProcessor

PROCESSORS = {
    "siglip": SiglipImageProcessor(size={"height": 12, "width": 16}),
    "clip": CLIPImageProcessor(size={"shortest_edge": 14}, crop_size={"height": 12, "width": 12}),
}
ORIENTATION = 0x0112


def picture() -> Image.Image:
    """It has no symmetry, so a wrong turn shows, and fine stripes, so aliasing shows."""
    y, x = np.mgrid[:37, :56]
    stripes = 25 * (x % 2)
    channels = [40 + 3 * x, 30 + 5 * y, 120 + 80 * np.sin(x * y / 300)]
    return Image.fromarray((np.stack(channels, axis=-1) + stripes[..., None]).astype(np.uint8))


def write_files(folder: Path) -> None:
    rgb = picture()
    for ending in ["jpg", "png", "gif", "bmp", "tiff", "webp"]:
        rgb.save(folder / f"plain.{ending}")
    rgb.save(folder / "png-named.jpg", "PNG")
    rgb.save(folder / "progressive.jpg", progressive=True)
    rgb.save(folder / "two-pictures.jpg", "MPO", save_all=True, append_images=[rgb.rotate(90)])
    rgb.save(folder / "animated.gif", save_all=True, append_images=[rgb.rotate(90)])
    rgb.save(folder / "animated.webp", save_all=True, append_images=[rgb.rotate(90)])
    rgb.save(folder / "lzw.tiff", compression="tiff_lzw")
    rgb.save(folder / "jpeg.tiff", compression="jpeg")
    rgb.resize((5, 3)).save(folder / "tiny.png")
    rgb.resize((900, 2)).save(folder / "long.png")
    for mode, name, endings in [
        ("L", "grey", ["jpg", "png", "bmp", "tiff"]),
        ("1", "one-bit", ["png", "bmp", "tiff"]),
        ("P", "palette", ["png", "bmp"]),
        ("CMYK", "cmyk", ["jpg", "tiff"]),
    ]:
        for ending in endings:
            rgb.convert(mode).save(folder / f"{name}.{ending}")
    deep = Image.fromarray(np.asarray(rgb.convert("L")).astype(np.uint16) * 257)
    for ending in ["png", "tiff"]:
        deep.save(folder / f"16-bit.{ending}")

    clear = rgb.copy()
    clear.putalpha(Image.linear_gradient("L").resize(rgb.size).point(lambda a: 2 * a - 128))
    for ending in ["png", "gif", "tiff", "webp"]:
        clear.save(folder / f"transparent.{ending}")
    clear.convert("LA").save(folder / "transparent-grey.png")
    clear.quantize().save(folder / "transparent-palette.png")

    exif = Image.Exif()
    for orientation in range(2, 9):
        exif[ORIENTATION] = orientation
        rgb.save(folder / f"turned-{orientation}.jpg", exif=exif)
    for ending in ["png", "tiff", "webp"]:
        rgb.save(folder / f"turned-8.{ending}", exif=exif)


def as_seen(path: Path) -> Image.Image:
    """The photo as a viewer shows it: upright, in 8 bits, and over white."""
    image = ImageOps.exif_transpose(Image.open(path))
    if image.mode == "I;16":
        image = Image.fromarray((np.asarray(image) // 257).astype(np.uint8))
    white = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")


folder = Path("files")
folder.mkdir(exist_ok=True)
write_files(folder)
paths = sorted(folder.iterdir(), key=lambda path: path.name)
for name, processor in PROCESSORS.items():
    Path(f"{name}.json").write_text(json.dumps(json.loads(processor.to_json_string()), indent=2) + "\n")
    pixels = processor([as_seen(path) for path in paths], return_tensors="np")["pixel_values"]
    np.asarray(pixels, "<f4").tofile(f"{name}.f32")
