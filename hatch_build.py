"""Bundles the viewer for index.html. Without npm the package installs with a plainer page."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ViewerHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        # In a copy, since npm would remove a developer's tools from the checkout.
        plugin, copy = Path(self.root, "wp-plugin"), Path(self.scratch.name, "wp-plugin")
        shutil.copytree(plugin, copy, ignore=shutil.ignore_patterns("node_modules", "dist"))
        bundle = plugin / "dist" if version == "editable" else copy / "dist"
        try:
            subprocess.run(["npm", "ci", "--omit=dev"], cwd=copy, check=True)
            subprocess.run(["npm", "run", "build", "--", bundle], cwd=copy, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            # A server that only runs the worker may have no npm, or no way to its registry.
            self.app.display_warning(f"index.html will have no viewer (needs Node.js 26): {error}")
            return
        if version != "editable":
            build_data["force_include"][str(bundle)] = "affinitas/render/bundle"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
