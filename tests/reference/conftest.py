from functools import cache

import pytest


@pytest.fixture(scope="session")
def edge_inputs():
    """A hole's edge inputs, built once for all the tests that read them."""
    return cache(lambda hole: hole.edge_inputs())
