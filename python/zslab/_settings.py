"""Turns keyword arguments into the lab's settings. The Rust code checks them."""

import json
import os
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any

import numpy as np

from ._native import Experiment


def experiment(link: str | None, settings: Mapping[str, Any]) -> Experiment:
    """The setting `world` may be a name, a finite world's table, or the path of its JSON file."""
    settings = {name: value for name, value in settings.items() if value is not None}
    world, table, file = settings.get("world"), None, None
    if isinstance(world, Mapping):
        table = json.dumps(dict(settings.pop("world")), default=lambda value: np.asarray(value).tolist())
    elif isinstance(world, os.PathLike) or isinstance(world, str) and world.lower().endswith(".json"):
        file = settings.pop("world")
    return Experiment(link, [f"{name}={spelled(value)}" for name, value in settings.items()], table, file)


def spelled(value: object) -> str:
    """A value as the command line takes it. A list sweeps its setting."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    # A set has no order of its own, and rows must come in the same order every time.
    return ",".join(spelled(item) for item in (sorted(value) if isinstance(value, AbstractSet) else value))
