"""Who holds what, as a sparse matrix."""

from affinitas.affinity.matrices import counts_of, present
from affinitas.affinity.pairs import Sparse
from affinitas.corpus import Corpus


def holdings(corpus: Corpus) -> Sparse:
    """Manuscripts × texts: 1 where the manuscript holds the text, however often."""
    return present(counts_of([manuscript.texts for manuscript in corpus.manuscripts]))
