"""Catalogues that only chance has made, collections planted in them, and runs by brute force.

Contents are {manuscript id: [text id, …]}, and `random` is a seeded `random.Random`.
"""

from collections import Counter, defaultdict
from itertools import groupby


def held_in(corpus):
    return {each.id: list(dict.fromkeys(each.texts)) for each in corpus.manuscripts}


def background(random, manuscripts=200, texts=240):
    """Many small manuscripts and a few large, many rare texts and a few common."""
    ids = [f"T{number}" for number in range(texts)]
    weights = [1 / (number + 8) for number in range(texts)]
    sizes = [min(int(2 * random.paretovariate(1.1)) - 1, 60) for _ in range(manuscripts)]
    drawn = [list(dict.fromkeys(random.choices(ids, weights, k=size))) for size in sizes]
    return shuffled({f"ms-{number}": held for number, held in enumerate(drawn)}, random)


def shuffled(contents, random):
    """Each manuscript keeps its size and each text its frequency. Copies trade places in pairs."""
    owners = [id for id, texts in contents.items() for _ in texts]
    texts = [text for texts in contents.values() for text in texts]
    held = {id: set(texts) for id, texts in contents.items()}
    for a, b in zip(
        *(random.choices(range(len(texts)), k=15 * len(texts)) for _ in "ab"), strict=True
    ):
        first, second = held[owners[a]], held[owners[b]]
        if texts[a] not in second and texts[b] not in first:
            first ^= {texts[a], texts[b]}
            second ^= {texts[a], texts[b]}
            texts[a], texts[b] = texts[b], texts[a]
    return {id: random.sample(sorted(texts), len(texts)) for id, texts in held.items()}


def planted(contents, random, texts, witnesses, *, in_order, crowded=False, including=()):
    """The contents with one more collection, and its texts. Both are drawn from the catalogue.

    Each witness lacks a fifth of the texts, rounded up or down by lot. It has the rest as one
    stretch in the same order, or else scattered among its other texts. `crowded` draws only
    texts with at least 5 witnesses and manuscripts with at least 8 texts, which hides it well.
    """
    least_witnesses, least_texts = (5, 8) if crowded else (0, 0)
    frequency = Counter(text for held in contents.values() for text in held)
    pool = sorted(t for t, n in frequency.items() if n >= least_witnesses and t not in including)
    members = [*including, *random.sample(pool, texts - len(including))]
    hosts = sorted(id for id, held in contents.items() if len(held) >= least_texts)
    changed = dict(contents)
    for id in random.sample(hosts, witnesses):
        lacking = random.sample(members, int(texts / 5 + random.random()))
        own = [text for text in contents[id] if text not in members]
        cut = random.randint(0, len(own))
        changed[id] = own[:cut] + [text for text in members if text not in lacking] + own[cut:]
        if not in_order:
            random.shuffle(changed[id])
    return changed, members


def miscopied(texts, random, losses):
    """A copy that lacks about this share of the texts, and has about half as many transposed."""
    copy = [text for text in texts if random.random() >= losses]
    for place in range(len(copy) - 1):
        if random.random() < losses / 2:
            copy[place], copy[place + 1] = copy[place + 1], copy[place]
    return copy


def psalters(random, count):
    psalms = [f"Ps.{number}" for number in range(1, 151)]
    return {f"psalter-{number:04}": miscopied(psalms, random, 0.02) for number in range(count)}


def chant_books(random, count, chants, uses=5):
    """Each use has a chant of its own at three places in ten. A book's id begins with its use."""
    orders = [
        [f"C{n}.{use}" if random.random() < 0.3 else f"C{n}" for n in range(chants)]
        for use in range(uses)
    ]
    return {f"{n % uses}-{n:04}": miscopied(orders[n % uses], random, 0.1) for n in range(count)}


def strangers(random, count=15):
    """Manuscripts that share no text with any others, and that form families of their own."""
    models = [[f"Strange.{model}.{n}" for n in range(12)] for model in range(3)]
    return {f"stranger-{n:02}": miscopied(models[n % 3], random, 0.1) for n in range(count)}


def best_overlap(members, collections):
    """The highest Jaccard index of these texts with a collection's."""
    members = set(members)
    overlaps = (len(members & {*c.texts}) / len(members | {*c.texts}) for c in collections)
    return max(overlaps, default=0)


def runs_by_brute_force(corpus):
    """{texts: witnesses}, straight from the definition."""
    witnesses = defaultdict(set)
    for manuscript in corpus.manuscripts:
        texts = tuple(text for text, _ in groupby(manuscript.texts))
        for stretch in _stretches(texts):
            witnesses[stretch].add(manuscript.id)
    shared = {texts: ids for texts, ids in witnesses.items() if len(ids) >= 2}
    contained = {
        part
        for texts, ids in shared.items()
        for part in _stretches(texts)
        if part != texts and shared[part] == ids
    }
    return {texts: ids for texts, ids in shared.items() if texts not in contained}


def _stretches(texts):
    return (texts[a:b] for a in range(len(texts)) for b in range(a + 2, len(texts) + 1))
