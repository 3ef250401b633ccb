<?php

/**
 * The parts of a page that show the result. A page holds a placeholder for each, and parts.js posts that
 * to the page's own address: no cache keeps a POST, and the address gives the visitor's language.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\html;
use function Affinitas\tag;

use const Affinitas\VERSION;

const PART = 'affinitas-part';

/**
 * @param string $function in this namespace, which gives the part's HTML
 * @param array<mixed> $arguments its arguments
 * @param ?string $label of the button for visitors without scripts, or null if there is probably nothing to show
 */
function part(string $function, array $arguments, ?string $label): Html
{
    $id = anchor('part');
    if (!is_cacheable()) {
        return tag('div', ['id' => $id], part_html($function, $arguments));
    }
    wp_enqueue_script('affinitas-parts');
    // The page at this address may be made anew, with another id, while a cache keeps this copy.
    $post = get_the_ID() === get_queried_object_id() ? 0 : (int) get_the_ID();
    return tag(
        'div.affinitas-site-placeholder',
        ['id' => $id, 'data-part' => sealed([$function, $arguments, $post])],
        $label === null ? null : whole_page_button("#$id", $label),
    );
}

function whole_page_button(string $address, string $label): Html
{
    $button = tag('button.wp-element-button', ['name' => WHOLE_PAGE, 'value' => 1], $label);
    return tag('form', ['method' => 'post', 'action' => $address], $button);
}

/** @param array<mixed> $arguments */
function part_html(string $function, array $arguments): Html
{
    forbid_caching();
    $html = html((__NAMESPACE__ . "\\$function")(...$arguments));
    $inferred = str_contains((string) $html, 'class="affinitas-site-inferred"');
    $note = __('≈ marks a text that was inferred from authors and titles.', 'affinitas');
    return html($html, $inferred ? note($note) : null);
}

function send_part(): void
{
    if (!isset($_POST[PART])) {
        return;
    }
    forbid_caching();
    [$function, $arguments, $post] = unsealed($_POST[PART]) ?? wp_send_json(null, 400);
    if ($post) {
        $GLOBALS['post'] = get_post($post);
    }
    try {
        wp_send_json(['html' => (string) part_html($function, $arguments)], 200);
    } catch (\DomainException $mistake) {
        wp_send_json(['html' => (string) mistake_notice($mistake)], 200);
    }
}

/**
 * Encrypted, since an attribute may name a manuscript. The same part always reads the same.
 *
 * @param list<mixed> $part
 */
function sealed(array $part): string
{
    $json = wp_json_encode($part);
    $nonce = substr(hash_hmac('sha256', $json, sealing_key('nonce'), true), 0, SODIUM_CRYPTO_SECRETBOX_NONCEBYTES);
    return bin2hex($nonce . sodium_crypto_secretbox($json, $nonce, sealing_key('box')));
}

/** @return ?list<mixed> null unless this release sealed it, on this site */
function unsealed(mixed $sealed): ?array
{
    $bytes = is_string($sealed) ? (string) @hex2bin($sealed) : '';
    $start = SODIUM_CRYPTO_SECRETBOX_NONCEBYTES;
    $json = strlen($bytes) > $start + SODIUM_CRYPTO_SECRETBOX_MACBYTES
        ? sodium_crypto_secretbox_open(substr($bytes, $start), substr($bytes, 0, $start), sealing_key('box'))
        : false;
    return $json ? json_decode($json, true) : null;
}

function sealing_key(string $use): string
{
    return hash_hmac('sha256', PART . " $use " . VERSION . ' ' . get_current_blog_id(), wp_salt(), true);
}
