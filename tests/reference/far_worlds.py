"""Writes far-worlds.csv: population values at the edges of the settings' ranges.

It shares no method with the core: plain sums in float64, over the distance from the centre of the
log odds inside, and over each class's own grid outside. Needs NumPy and SciPy.
"""

import numpy as np
from scipy import interpolate, special

WORLDS = """coupling=3
coupling=0.05
a=0.2 b=10
a=20 b=0.1 theta=0.9
prior=0.01 theta=0.3
prior=0.99 separation=3
separation=0 a=1 b=8
a=0.1 b=0.2 coupling=3 theta=0.97
dim=1 theta=0.3 prior=0.3
dim=1 a=0.2 b=10 coupling=2"""


def solve(theta=0.5, prior=0.5, a=5, b=6, coupling=0.5, separation=0.7, dim=2):
    dim, shares = int(dim), np.array([1 - prior, prior])
    t, v = np.array([theta, theta**0.5]), np.array([a, b])
    m = np.outer([separation, -separation], np.ones(dim))
    cov = coupling * v * t
    # A law is its prior log odds, its classes' means and their variances.
    images = np.log(prior / (1 - prior)), m, 1 + coupling**2 * v
    captions = images[0], m * t[:, None] / coupling, v

    def log_odds(law, at):
        odds, mean, var = law
        ln = [-((at - mean[k]) ** 2).sum(-1) / var[k] - dim * np.log(var[k]) for k in (0, 1)]
        return odds + (ln[1] - ln[0]) / 2

    def given(unseen, seen, at):
        slope = cov / seen[2]
        means = [unseen[1][k] + slope[k] * (at - seen[1][k]) for k in (0, 1)]
        return log_odds(seen, at), means, unseen[2] - slope * cov

    def bowl(law):
        """The log odds are floor + curvature * |u - centre|^2."""
        _, mean, var = law
        curvature = (1 / var[0] - 1 / var[1]) / 2
        centre = (mean[0] / var[0] - mean[1] / var[1]) / (2 * curvature)
        return log_odds(law, centre), curvature, centre

    def mean_posterior(floor, curvature, distance, var):
        """Over a Gaussian whose mean lies at `distance` from the bowl's centre."""
        low, high = np.maximum(0, distance - 8 * var**0.5), distance + 8 * var**0.5
        total = mass = 0
        for node, weight in zip(*special.roots_legendre(800)):
            r = low + (high - low) * (node + 1) / 2
            z = r * distance / var
            shell = r * special.i0e(z) if dim == 2 else 1 + np.exp(-2 * z)
            weight = weight * shell * np.exp(-((r - distance) ** 2) / (2 * var))
            total, mass = total + weight * special.expit(floor + curvature * r * r), mass + weight
        return total / mass

    def grid(law, k, nodes):
        line = np.linspace(-6.5, 6.5, nodes if dim == 2 else 50 * nodes)
        noise = np.stack(np.meshgrid(*[line] * dim), -1).reshape(-1, dim)
        if dim == 2:  # Turned, so that no boundary runs along the grid.
            noise = noise @ np.array([[np.cos(0.3), np.sin(0.3)], [-np.sin(0.3), np.cos(0.3)]])
        weights = np.exp(-(noise**2).sum(-1) / 2)
        return law[1][k] + law[2][k] ** 0.5 * noise, shares[k] * weights / weights.sum()

    def indirect(x):
        odds, means, variances = given(captions, images, x)
        floor, curvature, centre = bowl(captions)
        total = 0
        for k, sign in enumerate((-1, 1)):
            distance = np.linalg.norm(means[k] - centre, axis=-1)
            knots = np.linspace(distance.min(), distance.max(), 3000)
            table = mean_posterior(floor, curvature, knots, variances[k])
            total += special.expit(sign * odds) * interpolate.CubicSpline(knots, table)(distance)
        return total

    results = np.zeros(5)
    for k in (0, 1):
        x, weights = grid(images, k, 2400)
        routes = special.expit(log_odds(images, x)), indirect(x)
        results[:2] += [weights @ ((route > 0.5) == k) for route in routes]
        results[2] += weights @ (routes[0] - routes[1]) ** 2

        z, weights = grid(captions, k, 200)
        law = given(images, captions, z)
        floor, curvature, centre = bowl(law)
        q = [
            mean_posterior(floor, curvature, np.linalg.norm(law[1][j] - centre, axis=-1), law[2][j])
            for j in (0, 1)
        ]
        dependence, gamma = q[1] - q[0], special.expit(law[0])
        results[3:] += [weights @ (gamma * (1 - gamma) * dependence), weights @ dependence]
    return results


print("settings,direct_accuracy,indirect_accuracy,mse,explained_gap,residual_dependence")
for world in WORLDS.splitlines():
    settings = {name: float(value) for name, value in (s.split("=") for s in world.split())}
    print(world, *(f"{value:.6f}" for value in solve(**settings)), sep=",", flush=True)
