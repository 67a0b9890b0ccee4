"""examples/notebook.ipynb, executed by a real kernel."""

from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image
from support import sample

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

_BEFORE = """
import gc, sys
import matplotlib
matplotlib.rcParams.update({"font.size": 30, "axes.facecolor": "black", "savefig.facecolor": "black"})
def state():
    return dict(dict.items(matplotlib.rcParams)), "matplotlib.pyplot" in sys.modules, gc.isenabled(), gc.get_threshold()
before = state()
"""
_AFTER = "state() == before"
_PYPLOT = """
import matplotlib.pyplot as plt
plt.close(plt.figure())
sr.plot(fit)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebook")


@pytest.fixture(scope="module")
def shown(folder):
    """Each cell's outputs, by its last line."""
    notebook, cell = nbformat.read(sample("notebook.ipynb"), 4), nbformat.v4.new_code_cell
    notebook.cells = [cell(_BEFORE), *notebook.cells, cell(_AFTER), cell(_PYPLOT)]
    nbclient.NotebookClient(notebook, timeout=120, resources={"metadata": {"path": folder}}).execute()
    return {c.source.strip().splitlines()[-1]: c.outputs for c in notebook.cells if c.cell_type == "code"}


def only(outputs):
    [output] = outputs
    return output.data


def test_the_example_is_kept_without_outputs():
    assert not any(cell.get("outputs") for cell in nbformat.read(sample("notebook.ipynb"), 4).cells)


def test_it_runs_without_warnings_and_writes_its_file(shown, folder):
    assert {output.output_type for outputs in shown.values() for output in outputs} == {"execute_result"}
    assert [path.name for path in folder.iterdir()] == ["employment.docx"]


def test_a_result_and_a_summary_are_plain_lines(shown):
    result, czech = (only(shown[line])["text/plain"] for line in ("fit", 'sr.summary(tree, language="cs")'))
    assert "74.6" in result  # the share of three components, as STATISTICA prints it
    assert "Turecko" in czech
    for text in (result, czech):
        assert text.count("\n") > 5 and "\\n" not in text and text[0] not in "'\"<"


@pytest.mark.parametrize("line", ['sr.plot(fit, "scree")', 'sr.plot(tree, "tree")', "sr.plot(fit)"])
def test_a_figure_is_one_light_picture_with_pyplot_or_without(shown, line):
    picture = Image.open(BytesIO(b64decode(only(shown[line])["image/png"]))).convert("L")
    darkest, _lightest = picture.getextrema()
    assert picture.width > 300 and darkest < 100
    assert sum(picture.histogram()[200:]) > 0.8 * picture.width * picture.height


def test_matplotlib_and_the_garbage_collector_are_left_alone(shown):
    assert only(shown[_AFTER])["text/plain"] == "True"


def test_a_report_keeps_its_styles_and_links_to_itself(shown, browser):
    page = browser.new_page()
    look = "() => [...document.querySelectorAll('html, body, h1')].map(each => getComputedStyle(each).font)"
    page.set_content("<h1>Notebook</h1>")
    before = page.evaluate(look)
    page.set_content(f"<h1>Notebook</h1>{only(shown['report'])['text/html']}")
    report = page.frame_locator("iframe")
    assert report.locator("h1").inner_text() == "Employment in Europe, 1979"
    assert page.evaluate(look) == before
    report.locator("#contents a[href='#methods']").click()
    pytest.importorskip("playwright.sync_api").expect(report.locator("#methods")).to_be_in_viewport()
