"""What the list of relatives adds to a page: `python -m tests.benchmarks.page`.

Each page is asked for with and without its list, in turn, and PHP times the whole request.
"""

import json
import statistics
from urllib.parse import urlencode

from stack.importing import import_tei
from tests.benchmarks.corpora import corpus_in
from tests.support.throwaway import throwaway_sites

PAGES = 40
REPEATS = 7
TARGET = 5

STOPWATCH = r"""
function benchmark_clock() {
    $used = getrusage();
    $seconds = $used['ru_utime.tv_sec'] + $used['ru_stime.tv_sec'];
    $cpu = 1e3 * $seconds + ( $used['ru_utime.tv_usec'] + $used['ru_stime.tv_usec'] ) / 1e3;
    return array( hrtime( true ) / 1e6, $cpu );
}
$benchmark_start = benchmark_clock();
add_action( 'shutdown', function () use ( $benchmark_start ) {
    $spent = array_map( fn( $end, $start ) => $end - $start, benchmark_clock(), $benchmark_start );
    echo "\n", json_encode( $spent );
}, PHP_INT_MAX );
add_filter( 'option_affinitas_settings', fn( $json ) => json_encode(
    array( 'append_relatives' => isset( $_GET['own'] ) ) + json_decode( $json, true )
) );
add_filter( 'the_content', fn( $content ) => $content
    . ( isset( $_GET['text'] ) ? "[affinitas_relatives text=\"{$_GET['text']}\"]" : '' ), 1 );
"""


def milliseconds(site, path, has_list):
    """Elapsed, which includes the database, and PHP's own CPU time."""
    page, _, spent = site.visit(path).text.rpartition("\n")
    assert ("affinitas-site-kin" in page) == has_list, path
    return json.loads(spent)


def added(site, path, query):
    """The quickest request with the list, less the quickest without it, by both clocks."""
    pairs = [
        (milliseconds(site, path, False), milliseconds(site, f"{path}?{query}", True))
        for _ in range(REPEATS)
    ]
    return [
        min(listed[clock] for _, listed in pairs) - min(plain[clock] for plain, _ in pairs)
        for clock in (0, 1)
    ]


def spread(graph):
    """Nodes that have a relative, evenly from the smallest to the largest."""
    linked = {end for edge in graph["edges"] for end in edge[:2]}
    nodes = sorted((graph["nodes"][end] for end in linked), key=lambda node: node["count"])
    return [nodes[step * (len(nodes) - 1) // (PAGES - 1)] for step in range(PAGES)]


def measure(site, name):
    site.add_mu_plugin("stopwatch", STOPWATCH)
    manuscripts = spread(site.published("manuscripts-csvs.json"))
    paths = site.php(
        "return array_map( 'get_permalink', $ids );", ids=[node["page"] for node in manuscripts]
    )
    texts = spread(site.published("texts-tfidf.json"))
    kinds = {
        "manuscript": [added(site, path, "own") for path in paths],
        "text": [added(site, paths[0], urlencode({"text": node["id"]})) for node in texts],
    }
    for kind, pages in kinds.items():
        elapsed, cpu = zip(*pages, strict=True)
        print(
            f"{name:13} {kind:11} {statistics.median(elapsed):6.2f} {max(elapsed):8.2f}"
            f" {statistics.median(cpu):11.2f}",
            flush=True,
        )


def main():
    print(f"Milliseconds that the list adds to a page (target: {TARGET}), over {PAGES} pages")
    print("corpus        list of a   median  slowest  median CPU")
    with throwaway_sites() as sites:
        for name in ("capitularia", "betamasaheft"):
            folder, profile = corpus_in(sites.servers.folder, name)
            # The block theme's menu lists every page, which would drown the difference.
            site = sites.create(theme="classic", tei=folder, settings={"profile": profile})
            import_tei(site, folder, profile)
            site.worker.start()
            site.wait_for_publication(timeout=600)
            site.worker.stop()
            measure(site, name)
            sites.remove(site)


if __name__ == "__main__":
    main()
