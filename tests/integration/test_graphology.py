"""Each GEXF opens in graphology-gexf, the reader of Gephi Lite and Retina, with all its edges."""

import pytest

from affinitas.graphs.kinds import GRAPHS
from sample.catalogue import invent
from sample.tei import write_tei
from tests.support.corpora import write_catalogue
from tests.support.node import node_map
from tests.support.shared import CAPITULARIA, needs_shared, weights_in
from tests.support.stack import build_plugin_in_place
from tests.support.viewer import Published, build_folder

pytestmark = pytest.mark.slow

IMPORTS = 'import Graph from "graphology"; import { parse } from "graphology-gexf";'
READ = """path => {
    const graph = parse(Graph, require("node:fs").readFileSync(path, "utf8"));
    return {
        type: graph.type,
        nodes: graph.mapNodes((id, { label, x, y, size, color }) =>
            [id, label, [x, y, size].every(Number.isFinite) && Boolean(color)]),
        edges: graph.mapEdges((_, { weight }, source, target) => [source, target, weight]),
    };
}"""


@pytest.mark.parametrize("catalogue", ["sample", "odd", pytest.param("real", marks=needs_shared)])
def test_every_node_and_edge_arrives(catalogue, tmp_path):
    build_plugin_in_place()
    tei, out = tmp_path / "tei", tmp_path / "out"
    if catalogue == "sample":
        write_tei(tei, invent().manuscripts)
    elif catalogue == "odd":
        write_catalogue(tei, {"a&b": ["<i>", '"q"', "ሀ"], "é": ["<i>", '"q"'], "alone": ["x"]})
    source = [CAPITULARIA, out, "--profile", "capitularia"] if catalogue == "real" else [tei, out]
    build_folder(*source)

    opened = node_map(IMPORTS, READ, [str(out / f"{name}.gexf") for name in GRAPHS])
    for name, graph in zip(GRAPHS, opened, strict=True):
        nodes = Published(out).nodes(name).values()
        assert graph["type"] == "undirected"
        assert graph["nodes"] == [[node["id"], node["label"], True] for node in nodes]
        assert len(graph["edges"]) == Published(out)["manifest"]["graphs"][name]["edges"] > 0
        weights = {frozenset(edge[:2]): edge[2] for edge in graph["edges"]}
        assert weights == weights_in(out / f"{name}.csv")
