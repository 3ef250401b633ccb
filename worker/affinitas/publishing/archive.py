"""The whole result as one zip, to keep and to cite."""

import io
import zipfile
from collections.abc import Mapping

import msgspec

from affinitas.publishing.result import Manifest
from affinitas.render.lookup import LOOKUP


def archive(files: Mapping[str, bytes], manifest: Manifest) -> bytes:
    record = {
        key: getattr(manifest, key)
        for key in (
            "version",
            "fingerprint",
            "citation",
            "settings",
            "counts",
            "graphs",
            "left_out",
        )
    }
    members = {
        "CITATION.txt": f"{manifest.citation}\nFingerprint: {manifest.fingerprint}\n".encode(),
        "settings.json": msgspec.json.format(msgspec.json.encode(record)) + b"\n",
        **{name: files[name] for name in sorted(files.keys() - {LOOKUP})},
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, contents in members.items():
            member = zipfile.ZipInfo(name)  # dated 1980, so that equal results give equal bytes
            member.external_attr = 0o644 << 16
            zipped.writestr(member, contents, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()
