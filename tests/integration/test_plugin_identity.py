"""A manuscript keeps its place in a name, and stays left out, when its slug or id changes."""

import itertools

import pytest

from tests.support.admin import CLASSIC_EDITOR, Session, stored_settings

NUMBERS = itertools.count()


@pytest.fixture(scope="module")
def site(make_module_site):
    site = make_module_site()
    site.add_mu_plugin("classic", CLASSIC_EDITOR)
    yield site
    assert site.php_problems() == []


@pytest.fixture(scope="module")
def editor(site):
    return Session(site)


def listed(site, *ids):
    family = {"kind": "family", "name": "Alpha", "members": ["other", *ids]}
    site.configure(names=[family], leave_out_manuscripts=list(ids))


def places(site):
    stored = stored_settings(site)
    return stored["names"][0]["members"][1:], stored["leave_out_manuscripts"]


def id_of(site, post):
    return site.php("return Affinitas\\manuscript_id( get_post( $post ) );", post=post)


def quick_edit(site, editor, post, new):
    nonce = editor.open("edit.php?post_type=page").get_element_by_id("_inline_edit").value
    fields = {"action": "inline-save", "post_type": "page", "screen": "edit-page", "post_view": ""}
    fields |= {"_inline_edit": nonce, "_status": "publish", "post_ID": post, "post_name": new}
    editor.post("admin-ajax.php", fields)


def restore_after_the_slug_was_taken(site, editor, post, new):
    slug = id_of(site, post)
    site.php("wp_trash_post( $post );", post=post)
    site.add_manuscript(slug, meta={"tei-xml-id": new})
    publish = "wp_update_post( [ 'ID' => $post, 'post_status' => 'publish' ] );"
    site.php(f"wp_untrash_post( $post ); {publish}", post=post)


def rest(body):
    return lambda site, _, post, new: site.rest("POST", f"wp/v2/pages/{post}", body(new), "editor")


def classic(field):
    return lambda _, editor, post, new: editor.send(editor.editor(post), {field: new})


ROUTES = {
    "slug in the editor": classic("post_name"),
    "slug in quick edit": quick_edit,
    "slug through REST": rest(lambda new: {"slug": new}),
    "slug with the meta as read": rest(lambda new: {"slug": new, "meta": {"tei-xml-id": ""}}),
    "trash and restore": restore_after_the_slug_was_taken,
    "id in the classic box": classic("affinitas[tei-xml-id]"),
    "slug and id": rest(lambda new: {"slug": new, "affinitas_box": {"tei-xml-id": f"{new}-X"}}),
    "id through REST": rest(lambda new: {"meta": {"tei-xml-id": new}}),
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_manuscript_keeps_its_places(site, editor, route):
    old = f"old{next(NUMBERS)}"
    post = site.add_page(old, post_parent="mss")
    listed(site, old)
    ROUTES[route](site, editor, post, f"new-{old}")
    now = id_of(site, post)
    assert (now, site.link(post)) != (old, f"{site.url}/mss/{old}/")
    assert places(site) == ([now], [now])


def test_two_pages_swap_their_ids(site):
    first, second = site.add_manuscript("first"), site.add_manuscript("second")
    listed(site, "first")
    write = "update_post_meta( ${}, 'tei-xml-id', '{}' );".format
    site.php(write("a", "second") + write("b", "first"), a=first, b=second)
    assert places(site) == (["second"], ["second"])


def test_a_copy_of_a_page_does_not_take_the_original_s_place(site):
    site.add_manuscript("original")
    copy = site.add_manuscript("original", post_status="draft")
    listed(site, "original")
    site.php("update_post_meta( $copy, 'tei-xml-id', 'copy' );", copy=copy)
    assert places(site) == (["original"], ["original", "copy"])


def test_the_slug_of_a_page_that_no_setting_names_stays_its_id(site):
    post = site.add_page("unnamed", post_parent="mss")
    site.rest("POST", f"wp/v2/pages/{post}", {"slug": "renamed-freely"}, "editor")
    assert id_of(site, post) == "renamed-freely"
