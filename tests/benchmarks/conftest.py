import pytest

FIGURES = pytest.StashKey[list]()


@pytest.fixture
def figure(request):
    """Adds a line to the figures that are printed at the end."""
    return request.config.stash.setdefault(FIGURES, []).append


def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("figures")
    for line in config.stash.get(FIGURES, []):
        terminalreporter.line(line)
