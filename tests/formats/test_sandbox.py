"""A stranger's template can reach no file."""

import os
from collections import deque
from contextlib import suppress
from functools import partial
from types import NoneType

import pytest
from jinja2 import Undefined
from jinja2.runtime import BlockReference, Context, LoopContext, Macro
from support import command, correlated, sample, written

import statreport as sr
from statreport.analyses import NAMES
from statreport.formats.sandbox import METHODS, Sandbox

ATTACKS = [
    'document.options.templates.resolve().parent.parent.joinpath("x").write_text("hi")',
    'options.templates.parent.parent.joinpath("secret.html").read_text()',
    'document.datasets[0].values.to_csv("x")',
    'document.datasets[0].matrix.tofile("x")',
    '(document.datasets[0].values | attr("to_csv"))("x")',
    'document.datasets[0]["values"]["to_csv"]("x")',
    '(options | list | last)[1].parent.parent.joinpath("x").touch()',
    '(options | map(attribute="1.touch") | list | last)()',
    "document.datasets[0].origin.path.read_text()",
    'options.model_validate({"logo": "secret.html"})',
    'options.parse_file("secret.html")',
    '"{0.__class__}".format(document)',
    "document.datasets[0].values._frame",
    "9 ** (9 ** 9)",
    '"x" * 1000 ** 3',
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The user's own folder, with a secret, around the folder that a stranger sent."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secret.html").write_text("SECRET")
    sent = tmp_path / "sent"
    (sent / "tpl").mkdir(parents=True)
    correlated(0).to_csv(sent / "d.csv")
    (sent / "r.toml").write_text(
        'format = 1\ndata.file = "d.csv"\nreport.templates = "tpl"\noutput.files = "r.html"\n'
        '[[step]]\nanalysis = "describe"'
    )
    return sent


@pytest.mark.parametrize("attack", ATTACKS)
def test_an_attack_is_refused_and_touches_nothing(attack, folder, capsys):
    (folder / "tpl" / "custom.css").write_text(f"{{{{ {attack} }}}}")
    before = sorted(folder.parent.rglob("*"))
    assert command("run", folder / "r.toml") == 2
    assert "template can't be used" in capsys.readouterr().err
    assert sorted(folder.parent.rglob("*")) == before


@pytest.mark.parametrize("name", ["secret.html", "../secret.html", "../../secret.html"])
def test_only_files_that_replace_ours_can_be_included(name, folder):
    (folder / "tpl" / "secret.html").write_text("SECRET")
    (folder / "tpl" / "custom.css").write_text(f'{{% include "{name}" ignore missing %}}')
    assert "SECRET" not in sr.run(folder / "r.toml").html()


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_link_out_of_the_folder_is_refused(folder):
    (folder / "tpl" / "custom.css").symlink_to(folder.parent / "secret.html")
    with pytest.raises(sr.StatreportError, match="link out of its folder"):
        sr.run(folder / "r.toml").html()


def everything_reachable(sandbox, roots):
    """By attribute, item and iteration, with a few members of each collection."""
    seen, queue = {}, deque(roots)
    while queue:
        path, value = queue.popleft()
        kind = (type(value), path[-2:], value if isinstance(value, type) else None)
        if kind in seen or isinstance(value, Undefined):
            continue
        seen[kind] = path, value
        for name in dir(value):
            with suppress(Exception):  # a property that does not apply to this result
                queue.append(((*path, name), sandbox.getattr(value, name)))
        if isinstance(value, dict):
            queue.extend(((*path, str(key)), item) for key, item in list(value.items())[:40])
        elif not isinstance(value, str | LoopContext):
            with suppress(TypeError):
                queue.extend(((*path, "item"), item) for item, _ in zip(value, range(40), strict=False))
    return seen.values()


@pytest.mark.parametrize("name", NAMES)
def test_all_that_a_template_reaches_is_plain_or_ours_or_inert(name, monkeypatch, tmp_path):
    from test_contract import shared_fit

    contexts, original = [], Context.__init__

    def recorded(context, *arguments, **keywords):
        original(context, *arguments, **keywords)
        contexts.append(context)

    monkeypatch.setattr(Context, "__init__", recorded)
    monkeypatch.setattr("statreport.formats.pictures.paint", lambda picture, form: lambda: b'<svg width="1pt"/>')
    (tmp_path / "custom.css").touch()
    report = sr.Report(shared_fit(name), templates=tmp_path)
    written(report, "html"), written(report, "rscript")
    monkeypatch.undo()
    sandbox = contexts[0].environment
    assert all(isinstance(context.environment, Sandbox) for context in contexts)
    roots = [((key,), value) for context in contexts for key, value in context.get_all().items()]
    reached = list(everything_reachable(sandbox, roots))
    assert len(reached) > 200
    plain = (str, int, float, NoneType, list, tuple, dict, range)
    for path, value in reached:
        if callable(value) and sandbox.is_safe_callable(value):
            function = value.func if isinstance(value, partial) else value
            assert (
                isinstance(value, Macro | BlockReference | LoopContext)
                or any(getattr(value, "__name__", "") in names for names in METHODS.values())
                or path[0] in ("dict", "namespace", "range")
                or function.__module__.startswith(("statreport.formats", "statreport.core.language"))
            ), path
        elif not isinstance(value, plain) and not type(value).__module__.startswith(("statreport.", "jinja2.")):
            assert all(isinstance(sandbox.getattr(value, attribute), Undefined) for attribute in dir(value)), path


def test_a_template_still_reads_a_result(tmp_path):
    (tmp_path / "custom.css").write_text(
        '{% set fit = document.chapters[0].result %}/* {{ fit.eigenvalues["eigenvalue"] | sum | round(6) }}'
        " {{ fit.dataset.variables[0].upper() }} {{ fit.loadings.shape[0] }} */"
    )
    assert "/* 4.0 SEPAL.LENGTH 4 */" in sr.Report(sr.pca(sample("iris.csv")), templates=tmp_path).html()
