"""Fixtures for every area."""

import shutil

import pytest
from build_hook import compile_all


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # once, not in each of xdist's workers
        compile_all()


@pytest.fixture(scope="session", autouse=True)
def _no_real_data_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STATREPORT_DATA_DIR", str(tmp_path_factory.mktemp("kept")))
        yield


@pytest.fixture(scope="module")
def browser():
    """A real Chromium. Playwright's event loop runs while it is open, so each module closes its own."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()
