"""An editor who keeps results, and a visitor who asks for them."""

from urllib.parse import parse_qs, urlsplit

from tests.support.loop import wait_for_rest


def settle(site):
    """The manifest, once it is that of the present sources."""
    site.php("Affinitas\\nudge( 'save' );")
    wait_for_rest(site)
    return site.wait_for_publication()


def name_of(manifest):
    return manifest["fingerprint"][:12]


def keep(editor, title="As printed", note=""):
    """The id of the result that was kept."""
    page = editor.act("kept", "keep_result", {"title": title, "note": note})
    address = page.xpath("//a[contains(@href, 'affinitas-result')]/@href")[0]
    return parse_qs(urlsplit(address).query)["affinitas-result"][0]


def fetch(site, id, file=""):
    return site.get(f"/?affinitas-result={id}" + (file and f"&affinitas-file={file}"))


def status_of(site, id):
    return fetch(site, id).status
