"""The lab's training in compiled PyTorch, on one thread: what its speed is measured against.

    python baseline.py clip embedding_dim=3

Figure 2's ten values of theta train side by side, as one batch of models. Once compiled, it prints
"ready"; then each line of input trains and scores them again, and prints the seconds for one run.
"""

import json
import sys
import time

import torch
from torch.nn.functional import normalize, relu

OBJECTIVE = sys.argv[1]
SIZES = {"hidden": 16, "embedding_dim": 2, "batch": 500}
SIZES.update((name, int(value)) for name, value in (text.split("=") for text in sys.argv[2:]))
PAIRS, EPOCHS, PROMPTS, TEST_IMAGES = 10_000, 30, 500, 5000
THETAS = torch.linspace(0.05, 1, 10)
RUNS = len(THETAS)


def sample(count):
    """Images and captions, each [run, row, 2]. The first half of the rows is class 0."""
    halves = []
    for mean, variance, told in (0.7, 5.0, THETAS), (-0.7, 6.0, THETAS.sqrt()):
        told = told.view(RUNS, 1, 1)
        shared, own = torch.randn(2, RUNS, count // 2, 2)
        image_sd = (1 + variance / 4) ** 0.5
        link = told * variance / 2 / image_sd
        captions = 2 * told * mean + link * shared + (variance - link**2).sqrt() * own
        halves.append(torch.stack([mean + image_sd * shared, captions]))
    return torch.cat(halves, 2).unbind()


class Encoders(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.matrices, self.biases = torch.nn.ParameterList(), torch.nn.ParameterList()
        for inputs, outputs in (2, SIZES["hidden"]), (SIZES["hidden"], SIZES["embedding_dim"]):
            bound = inputs**-0.5
            self.matrices.append(torch.empty(RUNS, inputs, outputs).uniform_(-bound, bound))
            self.biases.append(torch.empty(RUNS, 1, outputs).uniform_(-bound, bound))

    def forward(self, rows):
        hidden = relu(self.biases[0].baddbmm(rows, self.matrices[0]))
        embeddings = self.biases[1].baddbmm(hidden, self.matrices[1])
        return normalize(embeddings, dim=2) if OBJECTIVE == "clip" else embeddings


def clip(a, b):
    logits = (100 * a).bmm(b.transpose(1, 2))
    both = logits.logsumexp(1) + logits.logsumexp(2)
    return (0.5 * both.sum() - 100 * (a * b).sum()) / a.shape[1]


def vicreg(a, b):
    _, n, d = a.shape
    total = 25 * (a - b).square().sum() / n
    for side in a, b:
        side = side - side.mean(1, keepdim=True)
        products = side.transpose(1, 2).bmm(side)
        squares = products.diagonal(0, 1, 2)
        total = total + 25 * relu(1 - (squares / (n - 1) + 1e-4).sqrt()).sum() / d
        total = total + (products.square().sum() - squares.square().sum()) / (n * n * d)
    return total


def spectral(a, b):
    n = a.shape[1]
    own = (a * b).sum(2)
    every = (a.transpose(1, 2).bmm(a) * b.transpose(1, 2).bmm(b)).sum()
    return (every - own.square().sum()) / (n * (n - 1)) - 2 * own.sum() / n


def standardised(side, like):
    return (side - like.mean(1, keepdim=True)) / (like.var(1, correction=0, keepdim=True) + 1e-5).sqrt()


def barlow(a, b):
    _, n, d = a.shape
    correlations = standardised(a, a).transpose(1, 2).bmm(standardised(b, b)) / n
    return (correlations - torch.eye(d)).square().sum()


OBJECTIVES = {"clip": clip, "vicreg": vicreg, "spectral": spectral, "barlow": barlow}


@torch.compile
def loss(alpha, beta, images, captions):
    return OBJECTIVES[OBJECTIVE](alpha(images), beta(captions))


def run(epochs):
    """Trains every model, and gives their mean zero-shot accuracy."""
    (images, captions), alpha, beta = sample(PAIRS), Encoders(), Encoders()
    optimiser = torch.optim.AdamW([*alpha.parameters(), *beta.parameters()], 0.01, fused=True)
    batch = SIZES["batch"]
    for _ in range(epochs):
        for rows in torch.randperm(PAIRS)[: PAIRS // batch * batch].view(-1, batch):
            loss(alpha, beta, images.index_select(1, rows), captions.index_select(1, rows)).backward()
            optimiser.step()
            optimiser.zero_grad()
    with torch.no_grad():
        tested, prompts = alpha(sample(TEST_IMAGES)[0]), beta(sample(PROMPTS)[1])
        if OBJECTIVE == "barlow":
            tested, prompts = standardised(tested, alpha(images)), standardised(prompts, beta(captions))
        classes = prompts.view(RUNS, 2, PROMPTS // 2, -1).mean(2)
        named = tested.bmm(classes.transpose(1, 2)).argmax(2)
    return (named == (torch.arange(TEST_IMAGES) >= TEST_IMAGES // 2)).float().mean().item()


torch.set_num_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(0)
run(epochs=1)
print(json.dumps({"ready": torch.__version__}), flush=True)
for _ in sys.stdin:
    start = time.perf_counter()
    accuracy = run(EPOCHS)
    print(json.dumps({"seconds": (time.perf_counter() - start) / RUNS, "accuracy": accuracy}), flush=True)
