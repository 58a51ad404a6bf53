"""Embedding photos and texts with a pretrained model, and scoring any model's embeddings."""

import io
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._arrays import as_array, unpacked
from ._monitor import Monitor

Path: TypeAlias = str | os.PathLike[str]


class Report(dict[str, Any]):
    """The JSON object of `zslab evaluate`. Its attributes hold what the command writes to files."""

    predictions: pd.DataFrame
    """Each image's label, zero-shot class, score and runner-up."""
    best_prompts: dict[str, Any] | None
    """The best wording and its class vectors, if the outlook chose any."""


def embed(
    *,
    photos: Path | Iterable[Path] | None = None,
    texts: str | Iterable[str] | None = None,
    model: Path = _native.DEFAULT_MODEL,
    threads: int | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """Embeds a folder or a list of photos, some texts, or both. The arrays are those of `zslab embed`.

    Photos give `images`, their `files`, and `skipped`, which maps each unreadable file to the reason.
    Texts give `prompts`, and `cut`, the positions of those that were too long for the model.
    """
    if photos is None and texts is None:
        raise ValueError("There is nothing to embed. Pass photos, texts or both.")
    result: dict[str, Any] = {}
    with Monitor(threads, progress) as monitor:
        if photos is not None:
            chosen = photos if isinstance(photos, str | os.PathLike) else list(photos)
            images, files, skipped = _native.embed_photos(chosen, os.fspath(model), monitor)
            result.update(images=unpacked(images), files=np.array(files), skipped=dict(skipped))
            if skipped:
                monitor.warn(f"{len(skipped)} of the files could not be read as photos. See 'skipped' in the result.")
        if texts is not None:
            lines = [texts] if isinstance(texts, str) else list(texts)
            prompts, cut = _native.embed_texts(lines, os.fspath(model), monitor)
            result.update(prompts=unpacked(prompts), cut=cut)
            if cut:
                monitor.warn(f"{len(cut)} of the texts were too long, and were cut. See 'cut' in the result.")
    return result


def evaluate(
    *,
    images: ArrayLike,
    prompts: ArrayLike,
    labels: ArrayLike | None = None,
    classes: ArrayLike | None = None,
    prompt_classes: ArrayLike | None = None,
    prompt_texts: ArrayLike | None = None,
    kind: str | None = None,
    captions: ArrayLike | None = None,
    train_images: ArrayLike | None = None,
    train_labels: ArrayLike | None = None,
    image_groups: ArrayLike | None = None,
    class_groups: ArrayLike | None = None,
    answers: Mapping[str, str] | None = None,
    full: bool = False,
    target: float | None = None,
    seed: int = 0,
    draws: int | None = None,
    curve_images: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Report:
    """Scores embeddings by zero-shot prediction. The arguments are the options of `zslab evaluate`, as arrays.

    `images` is [image, dim]. `prompts` is [class, prompt, dim], or [prompt, dim] with `prompt_classes`.
    `full=True` adds the outlook: what more prompts, better wording and labels would gain.
    """
    files: list[tuple[str, bytes]] = []

    def pick(name: str, values: ArrayLike | None) -> dict[str, int] | None:
        if values is None:
            return None
        files.append((name, _npy(name, values)))
        return {"file": len(files) - 1}

    def picks(name: str, values: ArrayLike | None) -> list[dict[str, int]]:
        return [chosen] if (chosen := pick(name, values)) else []

    drawing = {"seed": seed, "draws": draws, "curve_images": curve_images}
    request = {
        "images": picks("images", images),
        "labels": picks("labels", labels),
        "classes": pick("classes", classes),
        "captions": picks("captions", captions),
        "train_images": picks("train_images", train_images),
        "train_labels": picks("train_labels", train_labels),
        "image_groups": pick("image_groups", image_groups),
        "class_groups": pick("class_groups", class_groups),
        "sets": [
            {
                "prompts": picks("prompts", prompts),
                "classes": pick("prompt_classes", prompt_classes),
                "texts": pick("prompt_texts", prompt_texts),
                "kind": kind,
            }
        ],
        "answers": dict(answers or {}),
        "settings": {name: int(value) for name, value in drawing.items() if value is not None},
    }
    with Monitor(threads, progress) as monitor:
        text, predictions, best = _native.evaluate(files, json.dumps(request), full, target, monitor)
    report = Report(json.loads(text))
    columns = ["label", "predicted", "score", "runner_up", "runner_up_score"]
    report.predictions = pd.DataFrame(predictions, columns=columns).rename_axis("image")
    report.best_prompts = json.loads(best) if best else None
    return report


def _npy(name: str, values: ArrayLike) -> bytes:
    """An array as the file that the command line would read. A missing label becomes an empty one."""
    try:
        array = as_array(values)
    except ValueError as error:
        raise ValueError(f"{name}: it is not a rectangular array ({error})") from None
    if array.dtype == object:
        missing = pd.isna(array)
        is_text = any(isinstance(item, str) for item in array.flat)
        array = np.array(np.where(missing, "" if is_text else -1, array).tolist())
    file = io.BytesIO()
    np.save(file, array, allow_pickle=False)
    return file.getvalue()
