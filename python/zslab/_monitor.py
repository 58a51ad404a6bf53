"""Progress bars and warnings for the calls into Rust."""

import warnings
from typing import TYPE_CHECKING, Any

from tqdm.auto import tqdm

if TYPE_CHECKING:
    from typing import Self

MAX_THREADS = 1024


class LabWarning(UserWarning):
    """Something that did not stop the work, such as a setting that has no effect or a skipped photo."""


class Monitor:
    """Takes the reports of one call. A stage that ends within a second shows no bar."""

    def __init__(self, threads: int | None = None, progress: bool = True) -> None:
        if threads is not None and threads not in range(1, MAX_THREADS + 1):
            raise ValueError(f"threads: found {threads!r}, but expected a whole number from 1 to {MAX_THREADS}.")
        self.threads = None if threads is None else int(threads)
        self._progress = progress
        self._bar: tqdm[Any] | None = None
        self._warnings: list[str] = []

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
        for sentence in self._warnings:
            # The warning then points at the line that called the package.
            warnings.warn(sentence, LabWarning, stacklevel=3)

    def show(self, stage: str, share: float) -> None:
        if not self._progress:
            return
        if self._bar is None or self._bar.desc != stage:
            if self._bar is not None:
                self._bar.close()
            layout = "{l_bar}{bar}| {elapsed} so far, {remaining} left"
            self._bar = tqdm(total=1.0, desc=stage, delay=1, leave=False, miniters=0, bar_format=layout)
        self._bar.update(min(share, 1.0) - self._bar.n)

    def warn(self, *sentences: str) -> None:
        self._warnings.extend(sentences)
