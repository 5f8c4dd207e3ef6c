"""Following docs/tutorial.md with an installed wheel.

A block after a line that ends in "`PATH`:" is a file to save. A `console` block holds commands,
each with its output, in which `...` stands for anything.
"""

import doctest
import os
import re
import subprocess

from support import REPOSITORY

BLOCK = re.compile(r"(?:`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def test_the_tutorial_leads_to_a_leaderboard(wheel_bin, tmp_path):
    env = os.environ | {"PATH": f"{wheel_bin}:{os.environ['PATH']}"}
    env.pop("PYTHONPATH", None)
    folder = tmp_path
    for name, language, body in BLOCK.findall((REPOSITORY / "docs/tutorial.md").read_text()):
        if language != "console":
            assert name, f"a block that is neither a file nor commands:\n{body}"
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(body)
            continue
        for command, shown in COMMAND.findall(body):
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            done = subprocess.run(
                command, shell=True, cwd=folder, env=env, capture_output=True, text=True
            )
            told = f"$ {command}\n{done.stdout}{done.stderr}"
            assert done.returncode == ("# fails" in command), told
            assert doctest.OutputChecker().check_output(shown, done.stdout, LOOSELY), told
    assert "digit-sum" in (folder / "README.md").read_text()
    assert len(list(folder.glob("golf/digit-sum/*.py"))) == 2
