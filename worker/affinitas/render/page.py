"""index.html: the viewer with its script and data inline, so that it opens from disk."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from affinitas.graphs.maps import Analysis
from affinitas.languages import words_in
from affinitas.present.captions import TITLE
from affinitas.present.findings import Findings
from affinitas.render.markup import escape
from affinitas.render.page_lists import downloads, map_and_lists

PAGE = "index.html"
_HERE = Path(__file__).parent
# A wheel carries the viewer. A checkout shares the plugin's.
_BUNDLES = (_HERE / "bundle", _HERE.parents[2] / "wp-plugin" / "dist")

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<header><h1>{title}</h1><p>{citation}</p></header>
<main><div class="affinitas-viewer{state}" data-config="{{}}">
<div class="affinitas-fallback">{fallback}</div>
</div></main>
"""


def index_html(
    analysis: Analysis, findings: Findings, manifest: Mapping[str, Any]
) -> Callable[[Mapping[str, bytes]], bytes]:
    """The page for the files that will lie beside it. `manifest` is as in manifest.json."""
    words = words_in(manifest["settings"]["language"])
    return partial(_page, analysis, findings, map_and_lists(analysis, findings, words), manifest)


def _page(
    analysis: Analysis,
    findings: Findings,
    lists: str,
    manifest: Mapping[str, Any],
    files: Mapping[str, bytes],
) -> bytes:
    words = words_in(manifest["settings"]["language"])
    bundle = next((folder for folder in _BUNDLES if (folder / "viewer.js").exists()), None)
    page = _PAGE.format(
        language=words.language,
        title=words(TITLE),
        citation=escape(manifest["citation"]),
        style=(_HERE / "page.css").read_text(encoding="utf-8"),
        state="" if bundle else " affinitas-unavailable",
        fallback=lists + downloads(files, words),
    ).encode()
    if not bundle:
        return page
    data = {name: files[name] for name in sorted(files) if name.endswith(".json")}
    sizes = {name: len(files[name]) for name in sorted(files)}
    data["manifest.json"] = msgspec.json.encode({**manifest, "files": sizes})
    if analysis.whole:  # the viewer needs no runs, which are most of this file
        data["collections.json"] = msgspec.json.encode({"collections": findings.collections})
    if (translations := bundle / f"viewer-{words.language}.json").exists():
        data["translations"] = translations.read_bytes()
    return b"".join([page, *_scripts(data, bundle)])


def _scripts(data: Mapping[str, bytes], bundle: Path) -> list[bytes]:
    parts = []
    for name, json in data.items():
        start = f'<script type="application/json" data-file="{name}">'
        # Without "<", nothing that a user wrote can end the element.
        parts += [start.encode(), json.replace(b"<", rb"\u003c"), b"</script>\n"]
    return [*parts, b"<script>", (bundle / "viewer.js").read_bytes(), b"</script>\n"]
