"""Importing from a workspace's `reference/` folder, always from source."""

import importlib
import os
import sys
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType

from golfkit.support.cache import digest


class _SourceOnlyLoader(SourceFileLoader):
    """Bytecode is checked by size and whole second, so it could hide a quick edit."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


def import_reference(path: Path) -> ModuleType:
    """Import a file or package afresh, under a parent that lets it import siblings relatively."""
    parent = f"_golfkit_reference_{digest(str(path))[:12]}"
    for name in [name for name in sys.modules.copy() if name.partition(".")[0] == parent]:
        del sys.modules[name]
    for folder, _, _ in os.walk(path.parent):
        sys.path_importer_cache[folder] = FileFinder(folder, (_SourceOnlyLoader, [".py"]))
    spec = ModuleSpec(parent, None, is_package=True)
    spec.submodule_search_locations = [str(path.parent)]
    sys.modules[parent] = module_from_spec(spec)
    return importlib.import_module(f"{parent}.{path.name.removesuffix('.py')}")
