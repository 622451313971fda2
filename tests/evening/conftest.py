import pytest


@pytest.fixture
def visit(browser, cli, tmp_path):
    """Opens what a command writes. A script error or a request for anything else fails the test."""
    context, faults = browser.new_context(offline=True, has_touch=True), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.url.startswith(tmp_path.as_uri()) or faults.append(request.url))

    def open_page(words="caller", *more, script=None, size=None, name="page.html"):
        path = tmp_path / name
        assert cli(words, *more, "--output", path).status == 0
        page = context.new_page()
        if script:
            page.add_init_script(script)
        if size:
            page.set_viewport_size(dict(zip(("width", "height"), size)))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert not faults
