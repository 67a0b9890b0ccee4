"""The manual's commands and code work as they are written."""

import re
import shlex
import shutil

import api_reference
import option_reference
import pytest
import table_reference
from support import ROOT, command

from statreport.analyses import NAMES

PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def blocks(page):
    return re.findall(r"^```(console|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_commands_and_code_run(page, tmp_path, monkeypatch, capsys):
    examples = shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path if page.parent == ROOT else examples)
    names = {}
    for kind, text in blocks(page):
        if kind == "python":
            exec(compile(text, str(page), "exec"), names)
            continue
        for line in re.findall(r"^\$ statreport (?!serve)(.*)", text.replace("\\\n", " "), re.MULTILINE):
            assert command(*shlex.split(line, comments=True)) == 0, f"{line}: {capsys.readouterr().err}"


@pages
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert {page.name for page in (ROOT / "docs").glob("*.md")} == set(re.findall(r"\(docs/([\w-]+\.md)", readme))


def test_option_reference_is_current():
    assert option_reference.PAGE.read_text(encoding="utf-8") == option_reference.page(), "run tools/option_reference.py"


def test_stub_is_current():
    assert api_reference.STUB.read_text(encoding="utf-8") == api_reference.stub(), "run tools/api_reference.py"


def test_every_analysis_has_a_current_list_of_tables():
    texts = {page: page.read_text(encoding="utf-8") for page in table_reference.PAGES}
    assert sorted(name for text in texts.values() for name in table_reference.MARKED.findall(text)) == sorted(NAMES)
    for page, text in texts.items():
        assert text == table_reference.current(page), "run tools/table_reference.py"
