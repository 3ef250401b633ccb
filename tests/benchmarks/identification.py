"""Precision and recall of the identification of texts: `python -m tests.benchmarks.identification`.

Each table of ../shared/data/items is identified whole, with its keys hidden. Half of the works are
for development; the figures to report are those of the other half. `--fit` prints the weights of
texts/comparison.py, from the development half. `--speed` times 100,000 items.
"""

import argparse
import gc
import re
import time
import zlib
from collections import Counter, defaultdict

import numpy as np
from anyascii import anyascii
from scipy.optimize import minimize
from scipy.special import expit

from affinitas.corpus import Item
from affinitas.texts.candidates import candidates
from affinitas.texts.comparison import Comparison
from affinitas.texts.identification import Cache, Wording, forms_of
from tests.support.items import assembled, keyed_items, links_score, texts_of

TABLES = "bodleian", "fihrist"


def for_development(work):
    return zlib.crc32(work.encode()) % 2 == 0


def fingerprint(item):
    """The peer: OpenRefine's key of author and title."""
    return " ".join(
        sorted(set(re.findall(r"\w+", anyascii(f"{item.author} {item.title}").lower())))
    )


def scores(halves):
    for table in TABLES:
        items, works = keyed_items(table)
        for method, texts in (
            ("Affinitas", texts_of(items)),
            ("fingerprint", [*map(fingerprint, items)]),
        ):
            for half in halves:
                rows = [
                    n
                    for n, work in enumerate(works)
                    if for_development(work) == (half == "development")
                ]
                precision, recall = links_score(texts, works, rows)
                f = 2 * precision * recall / (precision + recall)
                print(f"{table:9} {method:12} {half:12} {precision:.3f} / {recall:.3f}  F {f:.3f}")


def fit():
    """Logistic regression on the candidate pairs that no rule settles."""
    evidence, truth, weight = [], [], []
    for table in TABLES:
        items, works = keyed_items(table)
        wordings = [Wording("", item.author, item.title, item.incipit) for item in items]
        held = defaultdict(Counter)
        for form, work in zip(forms_of(wordings, Cache()), works, strict=True):
            if form.title.phrases or form.incipit:
                held[form][work] += 1
        comparison, keys = Comparison(list(held)), list(held.values())
        sizes = np.array([each.total() for each in keys], dtype=float)
        seen = np.array([sum(n for w, n in each.items() if for_development(w)) for each in keys])
        these, those = candidates(comparison, sizes)
        comparison.learn(these, those, sizes)
        found = comparison.observe(these, those)
        columns = comparison.evidence(found, these, those)
        open_ = ~(found["barred"] | found["doubtful"])
        a, b = these[open_], those[open_]
        same = [
            sum(n * keys[j][work] for work, n in keys[i].items() if for_development(work))
            for i, j in zip(a, b, strict=True)
        ]
        known = (seen[a] * sizes[b] + seen[b] * sizes[a]) / 2
        per_pair = sizes / np.maximum(np.bincount(np.r_[a, b], minlength=len(keys)), 1)
        evidence.append(np.stack(list(columns.values()), axis=1)[open_].astype(float))
        truth.append(same / np.maximum(known, 0.5))
        weight.append(np.sqrt(per_pair[a] * per_pair[b]) * known / sizes[a] / sizes[b])
    x, y, w = map(np.concatenate, (evidence, truth, weight))

    def loss(weights):
        odds = x @ weights
        value = w @ (np.logaddexp(0, odds) - y * odds) + 0.1 * weights @ weights
        return value, x.T @ (w * (expit(odds) - y)) + 0.2 * weights

    weights = minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(columns, weights.round(1).tolist(), strict=True))


def speed():
    """Four copies of both tables, each with its consonants exchanged so that it has new words."""
    letters, items = "bcdfglmnprst", []
    for turn in range(4):
        turned = letters[turn:] + letters[:turn]
        cipher = str.maketrans(letters + letters.upper(), turned + turned.upper())
        items += [
            Item(
                **{
                    name: getattr(item, name).translate(cipher)
                    for name in ("author", "title", "incipit")
                }
            )
            for table in TABLES
            for item in keyed_items(table)[0]
        ]
    contents = {f"m{start}": items[start : start + 5] for start in range(0, len(items), 5)}
    cache, edited = Cache(), contents | {"m0": ["Beowulf"]}
    steps = {
        "fingerprint": lambda: Counter(map(fingerprint, items)),
        "from nothing": lambda: assembled(contents, cache=cache),
        "one title edited": lambda: assembled(edited, cache=cache),
        "no wording edited": lambda: assembled(edited, cache=cache),
    }
    seconds = {}
    for name, step in steps.items():
        start = time.perf_counter()
        step()
        seconds[name] = time.perf_counter() - start
        ratio = seconds[name] / seconds["fingerprint"]
        print(f"{len(items):,} items, {name}: {seconds[name]:.1f} s, {ratio:.1f} × the peer")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option in "--fit", "--speed", "--development":
        parser.add_argument(option, action="store_true")
    options = parser.parse_args()
    gc.disable()  # as the command does
    if options.fit:
        print(fit())
    elif options.speed:
        speed()
    else:
        scores(["development"] if options.development else ["development", "held out"])
