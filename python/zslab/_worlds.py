"""A world's samples, for encoders that you train yourself."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _native, _sweeps
from ._arrays import as_array, packed, unpacked, unpacked_labels
from ._monitor import Monitor
from ._settings import experiment


class Pairs(NamedTuple):
    """The pre-training pairs, with a row for each. Zero-shot learners must not read the labels."""

    images: NDArray[np.float32]
    captions: NDArray[np.float32]
    labels: NDArray[np.int64]


class Prompts(NamedTuple):
    """The prompts, with a row for each, and the class that each describes."""

    captions: NDArray[np.float32]
    labels: NDArray[np.int64]


class TestImages(NamedTuple):
    """The test images and their labels, and each exact predictor as [image, class]."""

    images: NDArray[np.float32]
    labels: NDArray[np.int64]
    direct: NDArray[np.float64]
    indirect: NDArray[np.float64]


class World:
    """A world whose laws are known. Its samples are those that the lab's own encoders get with the same settings."""

    def __init__(self, link: str | None = None, **settings: Any) -> None:
        self._link, self._settings = link, settings
        with Monitor() as monitor:
            checked = self._experiment()
            self.classes = checked.class_names()
            monitor.warn(*checked.notes())

    @classmethod
    def finite(
        cls,
        joint: ArrayLike,
        prompts: ArrayLike | None = None,
        pretraining_images: ArrayLike | None = None,
        *,
        images: Sequence[str] | None = None,
        labels: Sequence[str] | None = None,
        captions: Sequence[str] | None = None,
        **settings: Any,
    ) -> "World":
        """A finite world from its weights: `joint` is [image, label, caption], and `prompts` is [label, caption]."""
        weights = as_array(joint)
        if weights.ndim != 3:
            raise ValueError(f"joint: found the shape {weights.shape}, but expected [image, label, caption].")
        table: dict[str, Any] = {"joint": weights.tolist()}
        for name, own in {"prompts": prompts, "pretraining_images": pretraining_images}.items():
            if own is not None:
                table[name] = as_array(own).tolist()
        names = {"image": images, "label": labels, "caption": captions}
        for (noun, given), count in zip(names.items(), weights.shape, strict=True):
            table[f"{noun}s"] = [f"{noun} {index}" for index in range(count)] if given is None else list(given)
        return cls(world=table, **settings)

    def pairs(self) -> Pairs:
        """The `pairs` pre-training pairs, which may be sorted by class."""
        with Monitor() as monitor:
            images, captions, labels = _native.pairs(self._experiment(), monitor)
        return Pairs(unpacked(images), unpacked(captions), unpacked_labels(labels))

    def prompts(self) -> Prompts:
        """The prompts, class by class."""
        with Monitor() as monitor:
            captions, labels = _native.prompts(self._experiment(), monitor)
        return Prompts(unpacked(captions), unpacked_labels(labels))

    def test_images(self) -> TestImages:
        """The `test_images` test images, with the exact predictors at them."""
        with Monitor() as monitor:
            images, labels, direct, indirect = _native.test_images(self._experiment(), monitor)
        shape = (-1, len(self.classes))
        return TestImages(
            unpacked(images), unpacked_labels(labels), np.reshape(direct, shape), np.reshape(indirect, shape)
        )

    def spectrum_images(self) -> NDArray[np.float32]:
        """The images at which `measure` compares an embedding with the world's singular functions."""
        with Monitor() as monitor:
            return unpacked(_native.spectrum_images(self._experiment(), monitor))

    def measure(
        self,
        images: ArrayLike,
        prompts: ArrayLike,
        spectrum_images: ArrayLike | None = None,
        *,
        cosine: bool = True,
        pooling: str | None = None,
        clip_scale: float | None = None,
        top_k: int | None = None,
    ) -> dict[str, float]:
        """Measures your embeddings of the test images and of the prompts, as the lab measures its own.

        The result has `accuracy`, beside the exact `direct_accuracy` and `indirect_accuracy`. With
        `pooling="density"` it adds `mse` and `estimation_error`, and with embeddings of the
        spectrum's images it adds `alignment`. Without `cosine`, scores are plain inner products.
        """
        scoring = {"pooling": pooling, "clip_scale": clip_scale, "top_k": top_k}
        checked = self._experiment(**{name: value for name, value in scoring.items() if value is not None})
        extra = None if spectrum_images is None else packed("spectrum_images", spectrum_images)
        with Monitor() as monitor:
            return dict(
                _native.measure(checked, monitor, packed("images", images), packed("prompts", prompts), extra, cosine)
            )

    def exact(self, **settings: Any) -> dict[str, Any]:
        """`zslab.exact` in this world."""
        return _sweeps.exact(self._link, **self._settings | settings)

    def run(self, **settings: Any) -> pd.DataFrame:
        """`zslab.run` in this world."""
        return _sweeps.run(self._link, **self._settings | settings)

    def _experiment(self, **settings: Any) -> _native.Experiment:
        return experiment(self._link, self._settings | settings)
