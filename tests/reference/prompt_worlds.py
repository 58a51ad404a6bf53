"""Population values of two-dimensional worlds with many classes, odd prompts and shifts.

It shares no method with the core: every integral is a plain sum of the definition, on one fine
grid of images and one of captions, or on Sobol points. It needs NumPy and SciPy.

    python prompt_worlds.py > prompt-worlds.csv
"""

import numpy as np
from scipy.special import logsumexp, ndtri, softmax
from scipy.stats import qmc

DEFAULTS = {
    "theta": 0.5, "prior": 0.5, "a": 5, "b": 6, "coupling": 0.5, "separation": 0.7, "classes": 2, "top_k": 1,
    "image_shift": 0, "image_broadening": 0, "prompts": "unbiased", "prompt_shift": 0, "prompt_spread": 1,
}
WORLDS = [
    "classes=10 separation=2 theta=0.7 prior=0.2 top_k=5",
    "classes=4 theta=0.9 prompts=template prompt_spread=0.2 prompt_shift=0.7",
    "classes=5 prompts=class-conditional prompt_spread=0.1 top_k=2",
    "classes=3 coupling=3 theta=0.9 prompts=class-conditional prompt_shift=-1 prompt_spread=0.6",
    "classes=3 coupling=0.05 theta=0.1 prompts=template prompt_shift=2",
    "classes=3 a=0.2 b=10 prior=0.7 prompts=template",
    "classes=4 theta=0 prior=0.4",
    "classes=3 theta=0.8 image_shift=-0.4 image_broadening=0.2 prompts=posterior-matching",
    "classes=6 separation=1.5 image_shift=0.2 image_broadening=-0.05",
    "prompts=class-conditional prompt_spread=1.3 prompt_shift=0.5 prior=0.3",
    "prompts=template prompt_spread=0.1 prompt_shift=-2 theta=0.9",
    "a=0.5 b=8 coupling=1.5 prompts=class-conditional prompt_shift=1 image_broadening=0.03",
]


def ln_normal(x, mean, variance):
    return -0.5 * ((x - mean) ** 2 / variance + np.log(2 * np.pi * variance))


def grid(means, variances, reach, nodes):
    sds = np.sqrt(variances)[:, None]
    return np.linspace((means - reach * sds).min(), (means + reach * sds).max(), nodes)


def ln_joint(axes, shares, means, variances):
    """[class, first coordinate, second coordinate]"""
    first, second = (ln_normal(axes[i], means[:, i, None], variances[:, None]) for i in (0, 1))
    return np.log(shares)[:, None, None] + first[:, :, None] + second[:, None, :]


def values(theta, prior, a, b, coupling, separation, classes, top_k, image_shift,
           image_broadening, prompts, prompt_shift, prompt_spread):
    K, c = int(classes), coupling
    f, angle = np.arange(K) / (K - 1), 2 * np.pi * np.arange(K) / K
    v, t, shares = a + f * (b - a), theta ** (1 - f / 2), softmax(f * np.log(prior / (1 - prior)))
    m = separation * (np.outer(np.cos(angle), [1, 1]) + np.outer(np.sin(angle), [-1, 1]))
    V, mu = 1 + c * c * v, t[:, None] * m / c
    slope = c * v * t / V
    w = v - slope * slope * V
    Vq = 1 / (1 / V - image_broadening)
    mq = Vq[:, None] * (m / V[:, None] + image_shift)
    shares_q = softmax(np.log(shares * Vq / V) + (mq**2).sum(1) / 2 / Vq - (m**2).sum(1) / 2 / V)
    muq, vq = mu + slope[:, None] * (mq - m), w + slope * slope * Vq

    # Unequal counts of nodes keep a diagonal boundary from lining up with them.
    x = [grid(m, V, 7, nodes) for nodes in ((4001, 3787) if K == 2 else (1201, 1087))]
    z = [grid(np.r_[mu, muq], np.r_[v, vq], 13, nodes) for nodes in (1601, 1499)]
    dx, dz = ((axes[0][1] - axes[0][0]) * (axes[1][1] - axes[1][0]) for axes in (x, z))
    ln_pxy, ln_pzy = ln_joint(x, shares, m, V), ln_joint(z, shares, mu, v)
    pxy, direct, gamma = np.exp(ln_pxy) * dx, softmax(ln_pxy, 0), softmax(ln_pzy, 0)
    ln_qz = logsumexp(ln_joint(z, shares_q, muq, vq), 0)
    if prompts == "unbiased":
        ln_rho = ln_pzy
    elif prompts == "posterior-matching":
        ln_rho = ln_qz + ln_pzy - logsumexp(ln_pzy, 0)
    else:
        own = v if prompts == "class-conditional" else np.full(K, v.mean())
        ln_rho = ln_joint(z, np.full(K, 1 / K), mu + prompt_shift, prompt_spread**2 * own)
    g = softmax(ln_rho, 0)

    def given_image(table):
        total = 0
        for j in range(K):
            means = [mu[j, i] + slope[j] * (x[i] - m[j, i]) for i in (0, 1)]
            first, second = (np.exp(ln_normal(z[i], means[i][:, None], w[j])) for i in (0, 1))
            total = total + direct[j] * (first @ table @ second.T) * dz
        return total

    def accuracy(scores):
        top = np.argsort(-scores, 0, kind="stable")[: int(top_k)]
        return np.take_along_axis(pxy, top, 0).sum()

    indirect, density = given_image(g), given_image(np.exp(ln_rho - ln_qz))
    qx = np.exp(logsumexp(ln_joint(x, shares_q, mq, Vq), 0)) * dx

    dependence = gap = 0
    noise = ndtri(qmc.Sobol(4, seed=0).random_base2(19))
    for j in range(K):
        xs = m[j] + np.sqrt(V[j]) * noise[:, :2]
        zs = mu[j] + slope[j] * (xs - m[j]) + np.sqrt(w[j]) * noise[:, 2:]
        ln_gamma = np.array([np.log(shares[k]) + ln_normal(zs, mu[k], v[k]).sum(1) for k in range(K)])
        q = softmax([
            np.log(shares[k]) + ln_normal(xs, m[k], V[k]).sum(1)
            + ln_normal(zs, mu[k] + slope[k] * (xs - m[k]), w[k]).sum(1) for k in range(K)
        ], 0)
        gap += shares[j] * ((q - softmax(ln_gamma, 0)) ** 2).mean()
        # Σ_k (q_k − γ_k)² / γ_k has heavy tails. Its mean is that of Σ_k q_k(X_k, Z) − 1, X_k ~ P(X | Z, k).
        zs = mu[j] + np.sqrt(v[j]) * noise[:, 2:]
        for k in range(K):
            xs = m[k] + c * t[k] * (zs - mu[k]) + np.sqrt(V[k] - c * c * t[k] ** 2 * v[k]) * noise[:, :2]
            dependence += shares[j] * (softmax([
                np.log(shares[i]) + ln_normal(xs, m[i], V[i]).sum(1)
                + ln_normal(zs, mu[i] + slope[i] * (xs - m[i]), w[i]).sum(1) for i in range(K)
            ], 0)[k].mean() - 1 / K)

    return {
        "direct_accuracy": accuracy(direct),
        "indirect_accuracy": accuracy(indirect),
        "density_accuracy": accuracy(density),
        "rule_accuracy": accuracy(density / np.exp(ln_rho).sum((1, 2), keepdims=True)),
        "mse": (pxy.sum(0) * (indirect - direct) ** 2).sum() / K,
        "density_mse": (pxy.sum(0) * (density - direct) ** 2).sum() / K,
        "explained_gap": gap,
        "residual_dependence": dependence,
        "prompt_bias": (np.exp(ln_pzy).sum(0) * (g - gamma) ** 2).sum() * dz / K,
        "caption_mismatch": np.exp(2 * logsumexp(ln_rho, 0) - ln_qz).sum() * dz - 1,
        "total_variation": np.maximum(pxy.sum(0) - qx, 0).sum(),
    }


for row, world in enumerate(WORLDS):
    given = dict(assignment.split("=") for assignment in world.split())
    found = values(**DEFAULTS | {name: text if name == "prompts" else float(text) for name, text in given.items()})
    if row == 0:
        print("settings", *found, sep=",")
    print(world, *(f"{max(value, 0):.6f}" for value in found.values()), sep=",", flush=True)
