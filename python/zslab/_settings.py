"""Turns keyword arguments into the lab's settings. The Rust code checks them."""

import json
import os
from collections.abc import Iterable, Mapping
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
    return Experiment(link, [f"{name}={spelled(name, value)}" for name, value in settings.items()], table, file)


def spelled(name: str, value: object) -> str:
    """A value as the command line takes it. A list sweeps its setting."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    if isinstance(value, set | frozenset):
        raise ValueError(f"{name}: a set has no order, and so its rows would have none. Pass a list.")
    return ",".join(spelled(name, item) for item in value)
