"""The NumPy baseline for scoring embeddings, and the files that both sides score.

    embeddings.py make FOLDER     50,000 and 500,000 × 768 images, and 1,000 × 80 prompts
    embeddings.py score FOLDER    prints the accuracies, and the seconds from the files to them
    embeddings.py time COMMAND…   prints its output, and its seconds, CPU seconds and peak bytes
"""

import json
import resource
import subprocess
import sys
import time

import numpy as np

IMAGES, CLASSES, PROMPTS, DIM = 50_000, 1000, 80, 768


def make(folder):
    random = np.random.default_rng(0)
    centres = random.standard_normal((CLASSES, DIM), "f4")
    labels = random.integers(CLASSES, size=IMAGES)
    images = centres[labels] + 6.5 * random.standard_normal((IMAGES, DIM), "f4")
    prompts = centres[:, None] + 2 * random.standard_normal((CLASSES, PROMPTS, DIM), "f4")
    np.save(f"{folder}/prompts", prompts)
    for suffix, times in [("", 1), ("-tenfold", 10)]:
        np.save(f"{folder}/images{suffix}", np.tile(images, (times, 1)))
        np.save(f"{folder}/labels{suffix}", np.tile(labels, times))


def unit(rows):
    rows /= np.sqrt(np.einsum("...i,...i", rows, rows))[..., None]
    return rows


def score(folder):
    """In place and without a sort, which is about as quick as NumPy gets."""
    start, start_cpu = time.perf_counter(), time.process_time()
    images, labels, prompts = (np.load(f"{folder}/{name}.npy") for name in ["images", "labels", "prompts"])
    scores = unit(images) @ unit(unit(prompts).mean(1)).T
    ranks = np.count_nonzero(scores > scores[np.arange(len(labels)), labels][:, None], axis=1)
    recalls = np.bincount(labels, ranks == 0) / np.bincount(labels)
    found = {"top1": (ranks < 1).mean(), "top5": (ranks < 5).mean(), "mean_per_class_recall": recalls.mean()}
    return found | {"seconds": time.perf_counter() - start, "cpu": time.process_time() - start_cpu}


def timed(*command):
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=True).stdout
    seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return json.loads(output) | {"seconds": seconds, "cpu": used.ru_utime + used.ru_stime, "bytes": peak}


print(json.dumps({"make": make, "score": score, "time": timed}[sys.argv[1]](*sys.argv[2:])))
