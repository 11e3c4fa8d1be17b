import re
from pathlib import Path

import nbclient
import nbformat

HERE = Path(__file__).parent
# The check of the wheels puts a copy beside the tests' folder.
NOTEBOOK = next(
    path
    for folder in HERE.parents
    for path in (folder / "learn_tetris.ipynb", folder / "docs/notebooks/learn_tetris.ipynb")
    if path.exists()
)


def outputs(notebook):
    nbclient.NotebookClient(notebook, timeout=600).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_example_comes_near_the_optimum_and_shows_its_results():
    shown = outputs(nbformat.read(NOTEBOOK, 4))
    printed = "".join(output.get("text", "") for output in shown)
    assert 95 <= int(re.search(r"clears (\d+)% of the optimum", printed)[1]) <= 103
    forms = [output.get("data", {}) for output in shown]
    assert sum("image/png" in form for form in forms) == 1
    assert sum("arena-player" in form.get("text/html", "") for form in forms) == 2


def test_a_cells_traceback_is_quoted_and_long_work_shows_a_bar():
    source = """
import time, arena_games as arena
def slow(board, view):
    time.sleep(0.3)
    return view["no such key"]
print(arena.evaluate("tetris", slow, games=4, threads=1, seed=1))
"""
    shown = outputs(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]))
    assert shown[0].output_type == "display_data"
    assert 'return view["no such key"]' in shown[-1].text
