"""Installs conda-forge packages: conda.py PREFIX DOWNLOADS INDEX_CACHE SPEC...

It runs as a script, because py-rattler can crash the interpreter as that exits.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def create(prefix: str, downloads: str, index_cache: str, *specs: str) -> None:
    mirror = os.environ.get("CONDA_CHANNEL_ALIAS")  # conda's own setting.
    records = await solve(
        [f"{mirror.rstrip('/')}/conda-forge" if mirror else "conda-forge"],
        specs,
        gateway=Gateway(cache_dir=Path(index_cache)),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=Path(downloads), show_progress=False)


def main() -> None:
    status = 0
    try:
        asyncio.run(create(*sys.argv[1:]))
    except Exception as error:  # py-rattler's errors have no common class.
        print(error, file=sys.stderr, flush=True)
        status = 1
    os._exit(status)


if __name__ == "__main__":
    main()
