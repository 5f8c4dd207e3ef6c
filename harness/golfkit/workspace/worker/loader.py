"""Importing a reference, always from source, and seeing which files it reads."""

import importlib
import os
import sys
from importlib import machinery
from importlib.util import module_from_spec
from types import CodeType, ModuleType
from typing import Any

PARENT = "_golfkit_reference"
PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))


class _SourceOnlyLoader(machinery.SourceFileLoader):
    """Bytecode is checked by size and whole second, so it could hide a quick edit."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class Loader:
    """Changes how the whole process imports, so only a worker makes one."""

    def __init__(self, path: str) -> None:
        self._path = path
        installed = (folder for folder in sys.path if folder.endswith("-packages"))
        fixed = (os.path.dirname(os.__file__), *installed, PACKAGE, "/proc", "/sys", "/dev")
        self._fixed = tuple(f"{folder}/" for folder in fixed)
        self._seen: set[str] = set()
        self._new: list[str] = []
        sys.path_hooks.insert(0, self._find_sources)
        sys.path_importer_cache.clear()
        sys.addaudithook(self._notice_read)

    def load(self) -> ModuleType:
        """A file or a package, under a parent that lets it import its siblings relatively."""
        folder, name = os.path.split(self._path)
        spec = machinery.ModuleSpec(PARENT, None, is_package=True)
        spec.submodule_search_locations = [folder]
        sys.modules[PARENT] = module_from_spec(spec)
        return importlib.import_module(f"{PARENT}.{name.removesuffix('.py')}")

    def new_reads(self) -> tuple[str, ...]:
        new, self._new = self._new, []
        return tuple(new)

    def _find_sources(self, folder: str) -> machinery.FileFinder:
        if f"{folder}/".startswith(self._fixed) or not os.path.isdir(folder or "."):
            raise ImportError  # The usual hooks come next.
        extensions = machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES
        return machinery.FileFinder(folder, extensions, (_SourceOnlyLoader, [".py"]))

    def _notice_read(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(arguments[0], int):
            return
        path, flags = os.path.abspath(os.fsdecode(arguments[0])), arguments[2]
        is_output = flags & (os.O_WRONLY | os.O_CREAT | os.O_DIRECTORY)
        if path not in self._seen and not path.startswith(self._fixed):
            self._seen.add(path)
            if not is_output:  # What the reference wrote first is no input of it.
                self._new.append(path)
