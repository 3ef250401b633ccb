"""What a user could assemble instead: `python peers.py PEER FOLDER OUT PROFILE`.

Each reads with lxml, takes scipy's sparse cosine and writes two GEXF files.

    usual   networkx's ForceAtlas2 with 500 steps, networkx's GEXF writer
    fast    igraph's Fruchterman–Reingold, networkx's GEXF writer
    lean    igraph's Fruchterman–Reingold, GEXF from format strings, and past 250,000 pairs
            only each node's 15 strongest
    pooled  lean, with the files and the two graphs shared among all cores
"""

import re
import sys
from functools import partial
from html import escape
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from lxml import etree
from scipy import sparse

TEI = "{http://www.tei-c.org/ns/1.0}"
LEAN = ("lean", "pooled")
PARSER = etree.XMLParser(collect_ids=False)
CAPITULARY = re.compile(r"\b(BK|Mordek)[._]0*(\d+[a-z]*)")


def texts_of(root, profile):
    if profile == "capitularia":
        elements = (
            e for item in root.iter(f"{TEI}msItem") for e in item.iter(item.tag, f"{TEI}title")
        )
        return set(
            map(".".join, CAPITULARY.findall(" ".join(e.get("corresp", "") for e in elements)))
        )
    return {
        token.lstrip("#").partition("#")[0]
        for title in root.iterfind(f".//{TEI}msItem/{TEI}title")
        for token in (title.get("key") or title.get("ref") or title.get("corresp", "")).split()
    }


def texts_in(path, profile):
    return texts_of(etree.parse(path, PARSER).getroot(), profile)


def read(folder, profile, each):
    paths = sorted(folder.rglob("*.xml"))
    found = each(partial(texts_in, profile=profile), map(str, paths))
    contents = {path.stem: texts for path, texts in zip(paths, found, strict=True) if texts}
    column = {text: n for n, text in enumerate(sorted(set().union(*contents.values())))}
    cells = [(row, column[text]) for row, texts in enumerate(contents.values()) for text in texts]
    held = sparse.csr_array((np.ones(len(cells)), tuple(np.array(cells).T)))
    return list(contents), list(column), held


def cosines(held, prune):
    vectors = sparse.csr_array(held * np.log(held.shape[0] / held.sum(axis=0)))
    lengths = np.sqrt(vectors.multiply(vectors).sum(axis=1))
    vectors = sparse.diags_array(1 / np.maximum(lengths, 1e-12)) @ vectors
    pairs = sparse.csr_array(vectors @ vectors.T)
    pairs.setdiag(0)
    pairs.eliminate_zeros()
    if prune and pairs.nnz > 500_000:
        for row in np.split(pairs.data, pairs.indptr[1:-1]):
            row[np.argsort(row)[:-15]] = 0
        pairs.eliminate_zeros()
        pairs = pairs.maximum(pairs.T)
    upper = sparse.triu(pairs, 1, format="coo")
    return upper.row.tolist(), upper.col.tolist(), upper.data.tolist()


def fruchterman_reingold(ids, rows, columns, weights):
    sys.modules["matplotlib"] = None  # igraph would load it, and a user need not have it
    import igraph

    graph = igraph.Graph(len(ids), list(zip(rows, columns, strict=True)))
    return graph.layout_fruchterman_reingold(weights=weights).coords


def with_networkx(path, ids, rows, columns, weights, points=None):
    import networkx

    graph = networkx.Graph()
    graph.add_nodes_from(ids)
    edges = zip(rows, columns, weights, strict=True)
    graph.add_weighted_edges_from((ids[row], ids[column], weight) for row, column, weight in edges)
    points = points or networkx.forceatlas2_layout(graph, max_iter=500, weight="weight").values()
    for node, (x, y) in zip(ids, points, strict=True):
        graph.nodes[node]["viz"] = {"position": {"x": float(x), "y": float(y), "z": 0.0}}
    networkx.write_gexf(graph, path, prettyprint=False)


def with_strings(path, ids, rows, columns, weights, points):
    ids = list(map(escape, ids))
    nodes = "".join(
        f'<node id="{id}" label="{id}"><viz:position x="{x:.3f}" y="{y:.3f}" z="0"/></node>\n'
        for id, (x, y) in zip(ids, points, strict=True)
    )
    edges = "".join(
        f'<edge source="{ids[row]}" target="{ids[column]}" weight="{weight:.6f}"/>\n'
        for row, column, weight in zip(rows, columns, weights, strict=True)
    )
    path.write_text(
        '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">'
        f"<graph><nodes>{nodes}</nodes><edges>{edges}</edges></graph></gexf>"
    )


def draw(peer, graph):
    path, ids, held = graph
    pairs = cosines(sparse.csr_array(held), prune=peer in LEAN)
    points = None if peer == "usual" else fruchterman_reingold(ids, *pairs)
    (with_strings if peer in LEAN else with_networkx)(path, ids, *pairs, points)


def main(peer, folder, out, profile):
    each = map
    if peer == "pooled":
        each = get_context("fork").Pool().map  # the fastest way to start them
    manuscripts, texts, held = read(Path(folder), profile, each)
    Path(out).mkdir()
    graphs = [
        (Path(out) / "manuscripts-tfidf.gexf", manuscripts, held),
        (Path(out) / "texts-tfidf.gexf", texts, held.T),
    ]
    list(each(partial(draw, peer), graphs))


if __name__ == "__main__":
    main(*sys.argv[1:])
