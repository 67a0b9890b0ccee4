"""The templates that the build compiles."""

import shutil

from jinja2 import ModuleLoader

from statreport.formats import precompiled
from statreport.formats.environment import pages


def test_each_module_is_what_the_sandbox_would_compile():
    sandbox, modules = pages(None), precompiled.modules()
    names = [name for name in sandbox.list_templates(["html", "css"]) if not name.startswith("web/")]
    assert len(names) == len(modules)
    for name in names:
        source = sandbox.loader.get_source(sandbox, name)[0]
        file = ModuleLoader.get_module_filename(precompiled._identity(name, source))
        assert modules[file] == sandbox.compile(source, name, name, raw=True, defer_init=True)
        assert sandbox.get_template(name).filename.endswith(file)


def test_a_template_that_has_changed_is_compiled_anew(tmp_path, monkeypatch):
    shutil.copy(precompiled.TEMPLATES / "report.css", tmp_path)
    monkeypatch.setattr(precompiled, "TEMPLATES", tmp_path)
    assert precompiled.PageLoader().load(pages(None), "report.css").filename.endswith(".py")
    (tmp_path / "report.css").write_text("changed")
    assert precompiled.PageLoader().load(pages(None), "report.css").render() == "changed"
