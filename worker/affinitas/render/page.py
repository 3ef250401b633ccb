"""index.html: the viewer with its script and data inline, so that it opens from disk."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from affinitas.publishing.result import MANIFEST, Manifest
from affinitas.render.markup import escape
from affinitas.render.page_lists import WORDS, map_and_lists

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


def index_html(files: Mapping[str, bytes], language: str) -> bytes:
    """`files` has all other files of the result, the manifest among them."""
    manifest = msgspec.json.decode(files[MANIFEST], type=Manifest)
    bundle = next((folder for folder in _BUNDLES if (folder / "viewer.js").exists()), None)
    page = _PAGE.format(
        language=language,
        title=WORDS[language]["title"],
        citation=escape(manifest.citation),
        style=(_HERE / "page.css").read_text(encoding="utf-8"),
        state="" if bundle else " affinitas-unavailable",
        fallback=map_and_lists(files, manifest, language),
    )
    return b"".join([page.encode(), *(_scripts(files, bundle, language) if bundle else [])])


def _scripts(files: Mapping[str, bytes], bundle: Path, language: str) -> list[bytes]:
    data = {name: files[name] for name in sorted(files) if name.endswith(".json")}
    if found := data.get("collections.json"):  # the viewer needs no runs, which are most of it
        lists = msgspec.json.decode(found, type=dict[str, msgspec.Raw])
        data["collections.json"] = msgspec.json.encode({"collections": lists["collections"]})
    if language != "en":
        data["translations"] = (bundle / f"viewer-{language}.json").read_bytes()
    parts = []
    for name, json in data.items():
        start = f'<script type="application/json" data-file="{name}">'
        # Without "<", nothing that a user wrote can end the element.
        parts += [start.encode(), json.replace(b"<", rb"\u003c"), b"</script>\n"]
    return [*parts, b"<script>", (bundle / "viewer.js").read_bytes(), b"</script>\n"]
