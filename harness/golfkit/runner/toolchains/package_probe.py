"""Describes an interpreter that is a Python package. Runs as a script under that one's Python."""

import importlib
import json
import os
import re
import sys
from importlib import metadata
from operator import attrgetter


def own_paths(name: str, seen: set[str]) -> set[str]:
    """The top-level files and folders of a distribution, and of all that it requires."""
    if name in seen:
        return set()
    seen.add(name)
    try:
        distribution = metadata.distribution(name)
    except metadata.PackageNotFoundError:  # Required only on another platform.
        return set()
    tops = {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__"}
    paths = {str(distribution.locate_file(top)) for top in tops}
    for requirement in distribution.requires or ():
        if "extra ==" not in requirement:
            paths |= own_paths(re.split(r"[^\w.-]", requirement)[0], seen)
    return paths


def main() -> None:
    package, codepage = sys.argv[1:]
    module, _, attribute = codepage.partition(":")
    description = {
        "version": f"{package} {metadata.version(package)}",
        "codepage": attrgetter(attribute)(importlib.import_module(module)) if codepage else "",
        "reads": sorted({sys.prefix, sys.base_prefix, sys.executable, *own_paths(package, set())}),
        "hides": [path for path in sys.path if os.path.basename(path).endswith("-packages")],
    }
    print(json.dumps(description))


if __name__ == "__main__":
    main()
