"""The few lines of stderr that are worth a golfer's look."""

import re

MAX_LINES = 6
# How languages name an error: `TypeError: x`, `(SystemStackError)`, `Exception in thread`.
NAMES_ERROR = re.compile(r"\w(Error|Exception)\b|(?i:\b(error|exception|fatal|panic(ked)?)\b)")
FRAME = re.compile(r"\s+(at|from|File|\.\.\.|#\d+) |#\d+ |Node\.js v\d")
TRACEBACK = "stack traceback:"  # Lua's, which follows a message that has no name.
WARNING = re.compile(r"\w*Warning: |\b[Ww]arning: |^(PHP )?(Deprecated|Notice): ")


def telling_lines(stderr: str) -> list[str]:
    """The end of stderr, less its warnings, unless the error is named further up."""
    lines = [line for line in stderr.split("\n") if line.strip()]
    lines = _without_warnings(lines) or lines
    naming = [n for n, line in enumerate(lines) if NAMES_ERROR.search(line) and line[0].strip()]
    naming = [n for n in naming if not FRAME.match(lines[n])]
    if not naming and len(lines) > MAX_LINES and TRACEBACK in lines:
        naming = [lines.index(TRACEBACK) - 1]
    if not naming or naming[-1] >= len(lines) - MAX_LINES:
        return lines[-MAX_LINES:]
    # What comes before the name is the place in the source, and what follows is the stack.
    start = max(naming[-1] - MAX_LINES // 2, 0)
    return lines[start : start + MAX_LINES - 1]


def _without_warnings(lines: list[str]) -> list[str]:
    """A warning's indented lines, which quote the source, go with it."""
    kept, in_warning = [], False
    for line in lines:
        in_warning = bool(WARNING.search(line)) or (in_warning and line[0].isspace())
        if not in_warning:
            kept.append(line)
    return kept
