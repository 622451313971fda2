"""The site as `make site` builds it, served under a path of its own, in real Chromium."""

import threading

import pytest
from playwright.sync_api import expect

from web.build import build
from web.serve import server
from web.tests.visitor import Visitor

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def root(program, tmp_path_factory):
    program("node"), program("npm")
    folder = tmp_path_factory.mktemp("host")
    build(folder / "any" / "path")
    with server(folder) as serving:
        threading.Thread(target=serving.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{serving.server_port}/any/path/"
        serving.shutdown()


@pytest.fixture(scope="session")
def regular(browser, root):
    with browser.new_context() as context:
        yield Visitor(context, root)


@pytest.fixture
def site(regular):
    """One page for all tests, as Python takes seconds to start. A script error or a stray request fails the test."""
    regular.page.set_viewport_size({"width": 1280, "height": 800})
    yield regular
    faults, regular.faults[:] = regular.faults[:], []
    assert not faults


@pytest.fixture
def newcomer(browser, root):
    with browser.new_context() as context:
        yield (visitor := Visitor(context, root))
        assert not visitor.faults
