"""Measuring a program, and spotting bytes that an editor added."""

from codecs import BOM_UTF8

from golfkit.model.results import Size


def measure(source: bytes, codepage: str = "") -> Size:
    """A byte that is not UTF-8 counts as one character. In a code page, so does every byte."""
    text = source.decode(errors="surrogateescape")
    if not codepage:
        return Size(len(source), len(text))
    for character in text:
        if character not in codepage:
            note = f"scored as UTF-8: {character!r} is not in the language's code page"
            if set(bare := text.removeprefix("\ufeff").rstrip("\r\n")) <= set(codepage):
                note += f"; without a BOM or final newline, it would score {len(bare)}"
            return Size(len(source), len(text), note)
    return Size(len(text), len(text))


def editor_costs(source: bytes) -> dict[str, int]:
    """How many bytes go to each thing that editors add unasked."""
    plain = source.replace(b"\r\n", b"\n")
    costs = {
        "a BOM": len(BOM_UTF8) if source.startswith(BOM_UTF8) else 0,
        "CRLF line ends": len(source) - len(plain),
        "a final newline": len(plain) - len(plain.rstrip(b"\n")),
    }
    return {cause: cost for cause, cost in costs.items() if cost}
