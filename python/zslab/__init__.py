"""Zero-Shot Lab: exact and trained predictors for Mehta and Harchaoui's theory of zero-shot prediction."""

from ._embeddings import Report, embed, evaluate
from ._monitor import LabWarning
from ._native import DEFAULT_MODEL, VERSION
from ._sweeps import exact, run
from ._worlds import Pairs, Prompts, TestImages, World

__version__ = VERSION
__all__ = [
    "DEFAULT_MODEL",
    "LabWarning",
    "Pairs",
    "Prompts",
    "Report",
    "TestImages",
    "World",
    "embed",
    "evaluate",
    "exact",
    "run",
]
