"""A cheap first guess for sparse data. Newton's method checks it, and finishes it if need be."""

import numpy as np

from svmlib.solver.primal.problem import Primal

MOST_STEPS = 50


def descend(problem: Primal, tol: float) -> tuple[np.ndarray, float]:
    """w and b for the squared hinge, by conjugate gradients on P itself, in float32.

    On text this takes fewer passes over X than Newton's method, which starts its own
    conjugate gradients afresh whenever a row crosses the margin.
    """
    X, (n, d) = problem.X, problem.X.shape
    X = type(X)((X.data.astype(np.float32), X.indices, X.indptr), shape=X.shape)
    transposed, y, slope = X.T, problem.y.astype(np.float32), 2 * problem.C.astype(np.float32)
    # Shorter steps for the common features. The Hessian's whole diagonal would overdo it.
    scale = 1 / np.sqrt(1 + slope.sum() * problem.mean_squares.astype(np.float32))
    w, b, shortfall = np.zeros(d, np.float32), 0.0, np.ones(n, np.float32)
    dw, last_gradient, last_size = np.zeros_like(w), np.zeros_like(w), np.inf
    for _ in range(MOST_STEPS):
        curvature = slope * (shortfall > 0)
        # The best b for any w is a weighted mean over the rows with slack. So b follows w.
        shares = curvature / curvature.sum() * problem.has_intercept
        shift = shares @ (y * shortfall)
        b, shortfall = b + shift, shortfall - shift * y
        alpha = curvature * shortfall
        gradient = w - transposed @ (y * alpha)
        if not gradient @ gradient > tol * (w @ w + alpha @ shortfall):
            break
        scaled = scale * gradient
        size = scaled @ gradient
        dw *= max(0, (size - scaled @ last_gradient) / last_size)  # Polak and Ribière's momentum.
        dw -= scaled
        last_gradient, last_size, scores = gradient, size, X @ dw
        db = -shares @ scores
        gain = y * (scores + db)
        t = (alpha @ gain - w @ dw) / (dw @ dw + (curvature * gain) @ gain)
        w += t * dw
        b += t * db
        shortfall -= t * gain
    is_progress = problem.value(w, shortfall) < problem.C.sum()  # False too if float32 overflowed.
    return (w.astype(float), float(b)) if is_progress else (np.zeros(d), 0.0)
