import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1]
EXAMPLES = re.findall(r"```python\n(.*?)```", (FOLDER / "README.md").read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=["sweeps", "encoders", "dask"])
def test_an_example_of_the_manual_passes_its_own_checks(example, tmp_path):
    assert "assert " in example
    (tmp_path / "example.py").write_text(example, encoding="utf-8")
    subprocess.run([sys.executable, tmp_path / "example.py"], check=True)


def test_the_notebook_is_short_and_its_sigmoid_loss_learns_what_captions_say():
    notebook = nbformat.read(FOLDER / "examples/sigmoid-loss.ipynb", as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert sum(len(cell.source.splitlines()) for cell in code) < 40
    checks = """
assert table.loc["animal"].min() > 0.97, table
assert (table.loc["facing"] - 0.5).abs().max() < 0.05, table
"""
    notebook.cells.append(nbformat.v4.new_code_cell(checks))
    NotebookClient(notebook).execute()
    assert any("image/png" in output.get("data", {}) for output in code[-1].outputs)
