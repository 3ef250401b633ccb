"""How far a build has come."""

from collections.abc import Callable

type Progress = Callable[[str, float], None]  # a phase, and a fraction

# The usual shares of the whole. All later phases count in one fraction.
_SHARES = frozendict(reading=(0.0, 0.3), identifying=(0.3, 0.4))
_ANALYSIS = (0.4, 1.0)


def of_whole(phase: str, fraction: float) -> float:
    start, end = _SHARES.get(phase, _ANALYSIS)
    return start + (end - start) * fraction
