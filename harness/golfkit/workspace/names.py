"""Names that become parts of file names, and so must never be paths."""

import re
import unicodedata

from golfkit.model.errors import GolfError

MAX_NAME_BYTES = 100


def person_name(name: str, role: str = "golfer's name") -> str:
    """A golfer's name or an entry's label, in the composed form that files are stored under."""
    name = unicodedata.normalize("NFC", name.strip())
    strangers = [c for c in name if unicodedata.category(c)[0] not in "LMN" and c not in " -_'"]
    if strangers or not name[:1].isalnum():
        raise GolfError(
            f"{name!r} cannot be a {role}: start with a letter or digit, "
            "and use only those, spaces, -, _ and '"
        )
    if len(name.encode()) > MAX_NAME_BYTES:
        raise GolfError(f"a {role} may take at most {MAX_NAME_BYTES} bytes")
    return name


def hole_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name):
        raise GolfError(
            f"{name!r} cannot name a hole: use up to 64 ASCII letters, digits, - and _, "
            "starting with a letter or digit"
        )
    return name
