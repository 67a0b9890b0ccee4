"""What the tests in a real Chromium share."""

import tomllib

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


class Visit:
    """A page, with the steps that the tests share."""

    def __init__(self, page):
        self.page = page
        self.report = page.frame_locator("iframe:not(.loading)")

    def settled(self):
        expect(self.page.locator("body")).to_have_attribute("aria-busy", "false")
        expect(self.page.locator("iframe.loading")).to_have_count(0)
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def unfold(self, heading):
        self.page.locator("summary:visible", has_text=heading).first.click()

    def example(self, name="pupils.csv"):
        self.page.locator(f"button[value='{name}']").click()
        return self.settled()

    def drop(self, path):
        devtools = self.page.context.new_cdp_session(self.page)
        dragged = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 800, "y": 400, "data": dragged})
            self.page.wait_for_timeout(100)

    def field(self, option):
        return self.page.locator(f"[data-option={option}]")

    def type(self, option, text):
        self.field(option).locator("input").fill(text)
        self.field(option).locator("input").blur()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.locator(".downloads").get_by_role("button", name=name).click()
        return started.value

    def recipe(self):
        self.page.locator(".menu summary").click()
        return tomllib.loads(self.download("Recipe .toml").path().read_text(encoding="utf-8"))
