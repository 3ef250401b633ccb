"""Collections that a test dictates."""

from affinitas.collections.results import Collection


def collection_of(texts, manuscripts, *, number=1, name="", occasional=()):
    return Collection(
        id=f"collection-{number}",
        name=name,
        texts=tuple(texts),
        core=tuple(text for text in texts if text not in occasional),
        occasional=tuple(occasional),
        manuscripts=tuple(manuscripts),
        significance=12.5,
        confidence=0.87,
    )
