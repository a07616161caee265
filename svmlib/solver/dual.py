"""The one dual problem that every kernel model poses, in signed multipliers β.

    maximise    D(β) = p·β − ½ βᵀKβ
    subject to  lowerᵢ ≤ βᵢ ≤ upperᵢ,  and a fixed Σβᵢ in each group of multipliers

The classifier has βᵢ = yᵢαᵢ, p = y, and one group whose sum is 0. Its box is [0, Cᵢ] where yᵢ = +1
and [−Cᵢ, 0] where yᵢ = −1. The other models change p, the box or the groups. These names hold in
all of `solver`:

    K      the Gram matrix as an array; `gram` is an object that computes parts of it on request
    beta   the signed multipliers: w = Σ βᵢ φ(xᵢ)
    g      the gradient p − Kβ; gᵢ is also the intercept that would put point i on its margin line

β is optimal when, in each group, one level b suits every point (the KKT conditions):

    gᵢ ≤ b wherever βᵢ can rise,   gᵢ ≥ b wherever βᵢ can fall.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from svmlib.solver.errors import NO_HARD_MARGIN, NotSeparableError

EPS = float(np.finfo(float).eps)
# As a share of the data's radius. Scores err by about EPS/margin², so thinner cannot be computed.
THINNEST_MARGIN = 3e-6


@dataclass(eq=False)
class Dual:
    """One problem on some `rows` of a Gram matrix, and how far its solution has got.

    In regression a point has two multipliers. The arrays then run through the points twice, but
    `rows` and K do not: multiplier i belongs to point i % len(rows).
    """

    rows: np.ndarray
    diagonal: np.ndarray
    p: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    beta: np.ndarray
    g: np.ndarray
    starts: tuple[int, ...] = (0,)  # The first multiplier of each group.
    unit: float | None = 1.0  # The size of a score that matters; None if only the solution tells.
    steps: int = 0
    g_is_rough: bool = False  # Entries too far from b to matter came from a float32 kernel.

    def __len__(self) -> int:
        return len(self.p)

    @cached_property
    def groups(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise([*self.starts, len(self)])]

    @cached_property
    def radius(self) -> float:
        """The length of the longest φ(xᵢ)."""
        return float(self.diagonal.max()) ** 0.5

    @cached_property
    def is_hard(self) -> bool:
        return bool(np.isinf(self.upper - self.lower).any())

    @property
    def g_is_unknown(self) -> bool:
        """A problem that does not start at w = 0 leaves its g as NaN, for the solver to compute."""
        return math.isnan(self.g[0])

    def coefficients(self) -> np.ndarray:
        """The factor on each point's φ(xᵢ) in w."""
        return self.beta.reshape(-1, len(self.rows)).sum(axis=0)

    def set_scores(self, scores: np.ndarray) -> None:
        """Set g from w·φ(xᵢ) at each point."""
        self.g = (self.p.reshape(-1, len(scores)) - scores).ravel()

    def add_to_scores(self, change: np.ndarray) -> None:
        self.g = self.g - (change if len(change) == len(self.g) else np.tile(change, 2))

    def multipliers_of(self, points: np.ndarray) -> np.ndarray:
        return (np.arange(0, len(self), len(self.rows))[:, None] + points).ravel()

    def part(self, index: np.ndarray, K: np.ndarray) -> "Dual":
        """The problem in the multipliers `index` alone, which rise and whose block of K is given.

        The others stand still, so their pull becomes part of the linear term p. As in any
        problem, `index` may run through the points of K twice.
        """
        part = self.bare_part(index, len(K))
        part.p = part.g + np.resize(K @ part.coefficients().astype(K.dtype), len(index))
        return part

    def bare_part(self, index: np.ndarray, point_count: int) -> "Dual":
        """As `part`, with NaN for p. That spares Kβ, and a soft margin's steps need only g."""
        beta, g, points = self.beta[index], self.g[index], index[:point_count] % len(self.rows)
        p, box = np.full(len(index), np.nan), (self.lower[index], self.upper[index])
        starts = tuple(sorted(set(index.searchsorted(self.starts).tolist()) - {len(index)}))
        return Dual(points, self.diagonal[points], p, *box, beta, g, starts, self.scale())

    def is_free(self) -> np.ndarray:
        return (self.lower < self.beta) & (self.beta < self.upper)

    def free(self) -> np.ndarray:
        return self.is_free().nonzero()[0]

    def demands(self) -> tuple[np.ndarray, np.ndarray]:
        """The floor and the ceiling that each point puts on b; infinite where it puts none."""
        floors = np.where(self.beta < self.upper, self.g, -np.inf)
        return floors, np.where(self.beta > self.lower, self.g, np.inf)

    def violation(self) -> float:
        """How far the highest floor lies above the lowest ceiling: 0 at the optimum."""
        floors, ceilings = self.demands()
        return max(*(float(floors[s].max() - ceilings[s].min()) for s in self.groups), 0.0)

    def is_near(self, reach: float) -> np.ndarray:
        """Which multipliers would want to move if their g changed by `reach`."""
        (floors, ceilings), is_near = self.demands(), np.empty(len(self), bool)
        for group, b in zip(self.groups, self.levels(), strict=True):
            is_near[group] = (floors[group] >= b - reach) | (ceilings[group] <= b + reach)
        return is_near

    def intervals(self) -> list[tuple[float, float]]:
        """Every optimal b of each group. One free multiplier makes it a single point."""
        is_free, found = self.is_free(), []
        for group in self.groups:
            if len(g := self.g[group][is_free[group]]):
                low = high = float(g.sum()) / len(g)
            else:
                floors, ceilings = self.demands()
                low, high = float(floors[group].max()), float(ceilings[group].min())
            found.append((low, high) if low <= high else ((low + high) / 2,) * 2)
        return found

    def levels(self) -> list[float]:
        """The b of each group: the middle of its interval, or the finite end if it has only one."""
        return [
            high if math.isinf(low) else low if math.isinf(high) else (low + high) / 2
            for low, high in self.intervals()
        ]

    def intercept(self) -> float:
        """The levels of two groups lie as far above the model's intercept as below it."""
        return sum(self.levels()) / len(self.groups)

    def scale(self) -> float:
        """`unit`; or else the margin ρ, or the spread of the scores if they barely differ."""
        if self.unit is not None:
            return self.unit
        weighted_levels = np.dot(self.levels(), np.add.reduceat(self.beta, self.starts))
        # At the optimum ρ·Σ|βᵢ| is at least ‖w‖², which keeps an early guess at ρ positive.
        rho = max(-weighted_levels, -self.beta @ self.g, 0.0) / np.abs(self.beta).sum()
        return float(np.clip(self.g.std(), 1e-6 * rho, rho))

    def tolerance(self, tol: float) -> float:
        """The violation to accept: `tol`, unless the scores are too small or large to suit it."""
        scale = self.scale()
        return tol * min(scale, max(1.0, scale / 1000))

    def rounding_error(self) -> float:
        """The likely error in g, from |Kᵢⱼ| ≤ √(KᵢᵢKⱼⱼ) and errors of random sign."""
        terms = float((self.beta.reshape(-1, len(self.rows)) ** 2 @ self.diagonal).sum()) ** 0.5
        return EPS * ((self.unit or 0.0) + self.radius * terms)

    def w_is_zero(self) -> bool:
        """‖w‖² = Σβᵢ(w·φ(xᵢ)). Where Σβ = 0, that vanishes once all points have the same score."""
        scores = self.p - self.g
        spread = np.ptp(scores) if self.lower.any() else np.abs(scores).max()
        return bool(spread <= 16 * self.rounding_error() < 1e-2 * (self.unit or math.inf))

    def require_separable(self) -> None:
        """Raise if the problem needs a gap between two convex hulls, and β proves there is none.

        A hard margin needs one, and so does ν-SVC, whose hulls are reduced. 2w/Σα joins a point in
        one hull to a point in the other, so no street is wider than 2‖w‖/Σα. In a `part`, Σβ is
        not 0, and evening it out could lengthen w.
        """
        if not (self.is_hard or (self.unit is None and len(self.groups) == 2)):
            return
        total = np.abs(self.beta).sum()
        w = np.sqrt(max(self.beta @ (self.p - self.g), 0.0)) + self.radius * abs(self.beta.sum())
        if total > 0 and 2 * w / total <= THINNEST_MARGIN * self.radius:
            raise NotSeparableError(NO_HARD_MARGIN)

    def snap(self) -> None:
        """Put a multiplier that is within rounding of a bound on it, or it would count as free."""
        harmless = max(1e-10 * self.scale(), 16 * self.rounding_error()) / (self.radius**2 or 1.0)
        dust = min(harmless, 1e-11 * np.abs(self.beta).max())
        for bound in (self.lower, self.upper):
            np.copyto(self.beta, bound, where=np.abs(self.beta - bound) <= dust)


def fill(total: float, room: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Share out `total`, filling each place's `room` in the given order: a feasible start."""
    left = total - (np.cumsum(room[order]) - room[order])
    dust, shares = 1e-13 * total, np.empty(len(room))
    shares[order] = np.where(left > room[order] - dust, room[order], left) * (left > dust)
    return shares
