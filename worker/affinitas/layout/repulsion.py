"""Every node's push on every other, as a convolution on a grid (Linderman et al. 2019)."""

from math import ceil

import numpy as np
from scipy.fft import irfft2, next_fast_len, rfft2

from affinitas.affinity.pairs import Floats
from affinitas.layout.placement import Points

CELL = 0.7  # the kernel is 1 wide
BORDER = 4  # cells; the convolution wraps around, so opposite edges must lie apart


class Repulsion:
    """Σ charge·q²·d with q = 1 / (1 + d²), for points between the origin and `extent`."""

    def __init__(self, extent: complex, charges: Floats) -> None:
        self.extent = extent
        self.charges = charges.astype(np.float32)
        cells = extent / CELL + BORDER * (1 + 1j)
        self.shape = next_fast_len(ceil(cells.imag), True), next_fast_len(ceil(cells.real), True)
        down, across = ((np.fft.fftfreq(cells) * cells * CELL) ** 2 for cells in self.shape)
        potential = 0.5 / (1 + across + down[:, None])  # the force is its slope
        self.kernel = (rfft2(potential).real / (2 * CELL)).astype(np.float32)

    def __call__(self, points: Points) -> Points:
        height, width = self.shape
        x = points.real.clip(0, self.extent.real) / CELL + 1
        y = points.imag.clip(0, self.extent.imag) / CELL + 1
        left, top = np.floor(x), np.floor(y)
        x -= left
        y -= top
        both = x * y
        shares = np.array([1 - x - y + both, x - both, y - both, both]) * self.charges
        corners = (top * width + left).astype(np.intp) + np.array([[0], [1], [width], [width + 1]])
        grid = np.bincount(corners.ravel(), shares.ravel(), height * width).astype(np.float32)
        potential = irfft2(rfft2(grid.reshape(self.shape)) * self.kernel, self.shape).ravel()
        slope = np.zeros(height * width, dtype=np.complex64)
        slope.real[1:-1] = potential[:-2] - potential[2:]
        slope.imag[width:-width] = potential[: -2 * width] - potential[2 * width :]
        return np.asarray((slope.take(corners) * shares).sum(axis=0))
