"""Has the two build hooks that pyproject.toml names. They run on the PC that pip installs to."""

import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags

_PACKAGES = {"host_sim": "host_sim", "rps": "firmware/rps"}
_REDIRECT = """# This package is where it is edited.
__path__ = [{folder!r}]
__file__ = {file!r}
with open(__file__, "rb") as _source:
    exec(_source.read())
"""


class Dependencies(MetadataHookInterface):
    """Adds mpy-cross to the dependencies only where it has a wheel, since it has no source package.

    No marker of pip's can tell that: to a marker, Alpine is like any other Linux.
    """

    def update(self, metadata: dict[str, Any]) -> None:
        fits = set(tags.platform_tags()) & set(self.config["compiler-platforms"])
        compiler = [self.config["compiler"]] if fits else []
        metadata["dependencies"] = self.config["dependencies"] + compiler


class Packages(BuildHookInterface):  # type: ignore[type-arg]  # its arguments vary with hatchling
    """Puts our two packages into the wheel. For `pip install -e`, each is a stub that redirects to
    its folder.

    The usual .pth file would not do. Python skips one that iCloud has hidden, and 3.11 on Windows
    misreads an accent in it.
    """

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        for name, place in _PACKAGES.items():
            folder, redirect = Path(self.root, place), Path(self._scratch.name, name)
            if version == "editable":
                text = _REDIRECT.format(folder=str(folder), file=str(folder / "__init__.py"))
                redirect.write_text(text, encoding="utf-8")
                build_data["force_include_editable"][str(redirect)] = f"{name}/__init__.py"
            else:
                for file in [*folder.rglob("[!.]*.py"), *folder.rglob("[!.]*.json")]:
                    build_data["force_include"][str(file)] = str(name / file.relative_to(folder))
