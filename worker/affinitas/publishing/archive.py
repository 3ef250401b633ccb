"""The whole result as one zip: to open, to cite and to repeat."""

import io
import zipfile
from collections.abc import Mapping

import msgspec

from affinitas.present.citation import Citation
from affinitas.publishing.recipe import RECORD
from affinitas.publishing.result import Manifest
from affinitas.render.lookup import LOOKUP
from affinitas.render.page import PAGE
from affinitas.texts.decisions import encode_decisions

ARCHIVE = "affinitas.zip"
_RECORDED = (
    "version",
    "fingerprint",
    "citation",
    "settings",
    "counts",
    "graphs",
    "left_out",
    "recipe",
)


def archive(files: Mapping[str, bytes], page: bytes, manifest: Manifest) -> bytes:
    """The plugin's kept/zip.php reads single members, so each has its sizes before it."""
    record = {key: getattr(manifest, key) for key in _RECORDED}
    cited = Citation.of(manifest.settings, manifest.fingerprint)
    members = {
        "CITATION.txt": f"{manifest.citation}\nFingerprint: {manifest.fingerprint}\n".encode(),
        "CITATION.cff": cited.cff().encode(),
        "CITATION.bib": cited.bibtex().encode(),
        "CITATION.ris": cited.ris().encode(),
        RECORD: msgspec.json.format(msgspec.json.encode(record)) + b"\n",
        "profile.toml": manifest.recipe.profile.encode(),
        "decisions.json": encode_decisions(manifest.recipe.decisions),
        PAGE: page,
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name in [*members, *sorted(files.keys() - {LOOKUP})]:
            contents = members[name] if name in members else files[name]
            member = zipfile.ZipInfo(name)  # dated 1980, so that equal results give equal bytes
            member.external_attr = 0o644 << 16
            zipped.writestr(member, contents, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()
