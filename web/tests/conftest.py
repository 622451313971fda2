"""The site as `make site` builds it, served under a path of its own, in real Chromium."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from web.build import build
from web.serve import Files, server
from web.tests.visitor import Visitor

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def built(program, tmp_path_factory):
    program("node"), program("npm")
    build(site := tmp_path_factory.mktemp("host") / "any" / "path")
    return site


@pytest.fixture(scope="session")
def host(built):
    """Serves the site for as long as a `with` lasts, and gives its address."""

    @contextmanager
    def serving(manner=Files):
        with server(built.parent.parent, files=manner) as files:
            threading.Thread(target=files.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{files.server_port}/any/path/"
            files.shutdown()

    return serving


@pytest.fixture(scope="session")
def root(host):
    with host() as address:
        yield address


@pytest.fixture(scope="session")
def regular(browser, root):
    with browser.new_context(service_workers="block") as context:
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
    with browser.new_context(service_workers="block") as context:
        yield (visitor := Visitor(context, root))
        assert not visitor.faults
