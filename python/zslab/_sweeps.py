"""Sweeps and population values."""

import io
import json
from typing import Any

import pandas as pd

from . import _native
from ._monitor import Monitor
from ._settings import experiment


def run(link: str | None = None, *, threads: int | None = None, progress: bool = True, **settings: Any) -> pd.DataFrame:
    """Runs a sweep, and returns the columns and the bits of `zslab run`.

    The settings override those of `link`. A list or a range such as "0.05:1:10" sweeps its setting.
    The frame's `attrs["link"]` reproduces the run, and `attrs["notes"]` holds what the command
    prints about the rows, such as their slopes.
    """
    with Monitor(threads, progress) as monitor:
        checked = experiment(link, settings)
        csv, stamped, notes = _native.run(checked, monitor)
        monitor.warn(*checked.notes())
    frame = pd.read_csv(io.StringIO(csv), dtype={"value": float})
    # Some versions of pandas parse a number with an error in the last bit, which Python's `float` does not.
    floats = frame.select_dtypes("float").columns
    frame[floats] = pd.read_csv(io.StringIO(csv), dtype=str)[floats].astype(float)
    frame.attrs.update(link=stamped, notes=notes)
    return frame


def exact(link: str | None = None, *, progress: bool = True, **settings: Any) -> dict[str, Any]:
    """Returns one world's population values, as the JSON object of `zslab exact`."""
    with Monitor(progress=progress) as monitor:
        checked = experiment(link, settings)
        values: dict[str, Any] = json.loads(_native.exact(checked, monitor))
        monitor.warn(*checked.notes())
    return values
