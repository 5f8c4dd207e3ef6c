"""Following a page of the manual.

A block after a line that ends in "`PATH`:" is a file to save. A `console` block holds commands,
each with its output, in which `...` stands for anything.
"""

import doctest
import re
import subprocess

BLOCK = re.compile(r"(?:`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def follow(page, folder, env):
    """Gives the folder that the commands end in, and the commands."""
    commands = []
    for name, language, body in BLOCK.findall(page):
        if language != "console":
            assert name, f"a block that is neither a file nor commands:\n{body}"
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(body)
            continue
        for command, shown in COMMAND.findall(body):
            commands.append(command)
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            done = subprocess.run(
                command, shell=True, cwd=folder, env=env, capture_output=True, text=True
            )
            told = f"$ {command}\n{done.stdout}{done.stderr}"
            assert done.returncode == ("# fails" in command), told
            assert doctest.OutputChecker().check_output(shown, done.stdout, LOOSELY), told
    return folder, commands
