"""An entry as an answer on Code Golf Stack Exchange."""

from collections.abc import Sequence

from golfkit.model.results import Result
from golfkit.support.text import as_text, code_block, escape_markdown, visible

DUMP_WIDTH = 16


def format_post(result: Result, earlier_sizes: Sequence[int]) -> str:
    language, source, size = result.entry.language, result.entry.source, result.size.bytes
    struck = "".join(f"<s>{earlier}</s> " for earlier in earlier_sizes)
    unit = "byte" if size == 1 else "bytes"
    heading = f"# {escape_markdown(language.title)}, {struck}{size} {unit}"
    text = as_text(source)
    # The site turns tabs into spaces and drops control characters, so only plain text survives.
    if visible(text, keep="\n") == text:
        return f"{heading}\n\n{code_block(text, language.highlight)}"
    preface = "The code is not plain text. This is a hex dump, which `xxd -r` turns back:"
    return f"{heading}\n\n{preface}\n\n{code_block(hex_dump(source), 'text')}"


def hex_dump(data: bytes) -> str:
    lines = []
    for offset in range(0, len(data), DUMP_WIDTH):
        row = data[offset : offset + DUMP_WIDTH]
        plain = "".join(chr(byte) if 32 <= byte < 127 else "." for byte in row)
        lines.append(f"{offset:08x}: {row.hex(' ', -2):39}  {plain}")
    return "\n".join(lines)
