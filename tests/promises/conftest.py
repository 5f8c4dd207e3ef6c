import shutil
from pathlib import Path

import pytest

from support import Course

RELEASED_WORKSPACE = Path(__file__).parent / "data/workspace"


@pytest.fixture
def released(tmp_path):
    """A copy of a workspace that version 0.1.0 wrote. Never edit or regenerate the original."""
    copy = Course(tmp_path / "released")
    shutil.copytree(RELEASED_WORKSPACE, copy.root, dirs_exist_ok=True)
    return copy
