"""The Newton step on the free multipliers, kept cheap as they come and go.

With the other multipliers held still, the best change d of the free ones solves

    H d = g − b·1,   Σd = 0,   where H is their block of K.

With two groups, each has its own b and its own Σd = 0. Adding a constant to a group's entries of H
changes nothing, because Σd = 0. Adding a tiny ridge to its diagonal then makes it invertible: along
a direction with no curvature, d becomes so long that it runs into a bound, which is the right move.

We keep a matrix J with JᵀHJ = I, so that H⁻¹ = JJᵀ. Its columns are conjugate directions, and
admitting or dropping one multiplier costs O(f²) for f free ones, where solving afresh costs O(f³).
"""

import math

import numpy as np

from svmlib.solver.errors import NOT_A_KERNEL

RIDGE = 4e-15


class NewtonSystem:
    """`members` are the free multipliers, in the order of H, J and their `rows` of K."""

    def __init__(self, K: np.ndarray, members: np.ndarray, group_of: np.ndarray) -> None:
        self.K, self.group_of = K, group_of
        self.members, self.is_one_group = members, not group_of.any()
        self.rows = np.empty((len(group_of), len(K)))
        self.rows[: len(members)] = K.take(members % len(K), axis=0)
        sizes = np.sort(K.diagonal())
        self.constant = float(sizes[len(sizes) // 2] or sizes[-1] or 1.0)
        self.ridge = RIDGE
        self._factorise()

    def _factorise(self) -> None:
        """H = LLᵀ gives J = L⁻ᵀ. The ridge grows until it outweighs the rounding errors in K."""
        while self.ridge < 1:
            self.H = self._entries(slice(len(self.members)))
            self.H.flat[:: len(self.H) + 1] *= 1 + self.ridge
            try:
                self.J = _invert_upper(np.linalg.cholesky(self.H).T)
                return
            except np.linalg.LinAlgError:
                self.ridge *= 10
        raise ValueError(NOT_A_KERNEL)

    def _entries(self, places: slice | int) -> np.ndarray:
        """Some rows of H, before the ridge."""
        groups = self.group_of[self.members]
        is_together = self.is_one_group or groups[places, None] == groups
        block = self.rows[places].take(self.members, axis=-1, mode="wrap")
        return block + self.constant * is_together

    def step(self, g: np.ndarray) -> np.ndarray:
        """d = H⁻¹(g − b·1), with the b that makes Σd = 0 in each group."""
        # Near the optimum a group's g are nearly equal, and only their differences count.
        if self.is_one_group:
            normal, slopes = self.J.sum(axis=0), (g - g[0]) @ self.J
            d = self.J @ (slopes - normal * (normal.dot(slopes) / normal.dot(normal)))
            return d - d.sum() / len(d)
        groups = self.group_of[self.members]
        is_first = groups == groups[0]
        masks = [is_first] if is_first.all() else [is_first, ~is_first]
        slopes = (g - np.where(is_first, g[0], g[is_first.argmin()])) @ self.J
        normals: list[np.ndarray] = []
        for mask in masks:
            normal = mask @ self.J
            for other in normals:
                normal -= other * (other @ normal / (other @ other))
            slopes -= normal * (normal @ slopes / (normal @ normal))
            normals.append(normal)
        d = self.J @ slopes
        for mask in masks:
            d -= mask * (d @ mask / np.count_nonzero(mask))
        return d

    def admit(self, i: int) -> None:
        """Add the direction in which multiplier i moves, made conjugate to all the others."""
        f = len(self.members)
        self.members = np.concatenate([self.members, [i]])
        H, J = np.empty((f + 1, f + 1)), np.zeros((f + 1, f + 1))
        H[:f, :f], J[:f, :f] = self.H, self.J
        self.rows[f] = self.K[i % len(self.K)]
        H[f] = H[:, f] = self._entries(f)
        H[f, f] *= 1 + self.ridge
        v = -(J @ (H[f] @ J))
        v[f] = 1
        v -= J @ (v @ H @ J)  # Gram–Schmidt needs a second pass when H is nearly singular.
        curvature, least = v @ H @ v, self.ridge * (H.diagonal() @ v**2)
        J[:, f] = v / math.sqrt(max(curvature, least))
        self.H, self.J = H, J
        if curvature < -least:
            self._factorise()

    def drop(self, k: int) -> None:
        """Reflect the directions so that only the last one moves member k, then discard it."""
        H, J, members = self.H, self.J, self.members
        mirror = J[k].copy()
        mirror[-1] += math.copysign(math.sqrt(mirror @ mirror), mirror[-1])
        J[k], members[k], self.rows[k] = J[-1], members[-1], self.rows[len(members) - 1]
        H[k] = H[-1]
        H[:, k] = H[:, -1]
        self.J = J[:-1, :-1] - (J[:-1] @ mirror)[:, None] * (mirror[:-1] * (2 / (mirror @ mirror)))
        self.H, self.members = H[:-1, :-1], members[:-1]


def _invert_upper(U: np.ndarray) -> np.ndarray:
    """Invert a triangular matrix by halves, in a quarter of the work of `np.linalg.inv`."""
    if len(U) <= 32:
        return np.linalg.inv(U)
    half = len(U) // 2
    inverse = np.zeros(U.shape)
    top = inverse[:half, :half] = _invert_upper(U[:half, :half])
    bottom = inverse[half:, half:] = _invert_upper(U[half:, half:])
    inverse[:half, half:] = -top @ U[:half, half:] @ bottom
    return inverse
