"""Writes this folder's files with NumPy, pandas, PyArrow, openpyxl, safetensors and PyTorch.

formats/ holds one 6 × 4 matrix and one list of labels, saved in every way. model/ holds a small
made-up model's embeddings, and what NumPy and scikit-learn make of them.
"""

import json
import os
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet
import safetensors.torch
import torch
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import balanced_accuracy_score, confusion_matrix, top_k_accuracy_score
from sklearn.model_selection import StratifiedKFold, cross_val_score

HERE = Path(__file__).parent.resolve()


def enter(folder):
    (HERE / folder).mkdir(exist_ok=True)
    os.chdir(HERE / folder)


# Every type holds these numbers exactly, bfloat16 too.
matrix = (np.arange(24).reshape(6, 4) * 7 % 24 - 11.5) / 8
labels = np.array([0, 2, 1, 1, 0, 2])
names = np.array(["cat", "émeu", "hot dog"])
tensor = torch.tensor(matrix, dtype=torch.float32)

enter("formats")
np.save("matrix-f16.npy", matrix.astype("<f2"))
np.save("matrix-f32-big-endian.npy", matrix.astype(">f4"))
np.save("matrix-f64-fortran.npy", np.asfortranarray(matrix))
with open("matrix-version-3.npy", "wb") as file:
    np.lib.format.write_array(file, matrix.astype("f4"), version=(3, 0))
np.save("cube-fortran.npy", np.asfortranarray(matrix.reshape(2, 3, 4).astype(">f2")))
integers = [f"{order}{kind}{size}" for order in "<>" for kind in "iu" for size in (1, 2, 4, 8)]
np.savez_compressed("integers.npz", **{t: (labels * 60 - 60 * ("i" in t)).astype(t) for t in integers})
np.savez("all-stored.npz", matrix=matrix, labels=labels)
np.savez_compressed("all-compressed.npz", matrix=matrix, labels=labels[:, None], ragged=np.array([[1], [2, 3]], object))

# The library pads its header. One more space leaves the data unaligned, as other writers do.
both = {"matrix": tensor.bfloat16(), "labels": torch.tensor(labels)}
safetensors.torch.save_file(both, "all-bfloat16.safetensors", metadata={"model": "none"})
saved = safetensors.torch.save({"matrix": tensor})
size = int.from_bytes(saved[:8], "little")
Path("matrix-unaligned.safetensors").write_bytes((size + 1).to_bytes(8, "little") + saved[8 : 8 + size] + b" " + saved[8 + size :])
assert torch.equal(safetensors.torch.load_file("matrix-unaligned.safetensors")["matrix"], tensor)

torch.save(tensor.half(), "matrix-f16.pt")
torch.save(torch.nn.Parameter(tensor.bfloat16()), "matrix-parameter.pt")
torch.save(tensor.T.contiguous().T, "matrix-transposed-view.pt")
wide = torch.full((15, 13), 99.0, dtype=torch.float64)
wide[2:14:2, 1:13:3] = tensor
torch.save(wide[2:14:2, 1:13:3], "matrix-strided-view.pt")
torch.save({"matrix": tensor, "labels": labels.tolist(), "more": {"step": 3, "names": names.tolist()}}, "all-dict.pt")
torch.save({"matrix": tensor, "labels": torch.tensor(labels).to(torch.uint16)}, "all-protocol-4.pt", pickle_protocol=4)
torch.save({"matrix": tensor, "labels": torch.tensor([9, *labels])[1:]}, "all-legacy.pt", _use_new_zipfile_serialization=False)

frame = pd.DataFrame(matrix)
np.savetxt("matrix-savetxt.txt", matrix, header="a comment")
np.savetxt("matrix-aligned.txt", matrix, fmt="%10.4f")
frame.to_csv("matrix-pandas.csv")
frame.to_csv("matrix-pandas-no-index.csv", index=False)
frame.add_prefix("d").set_axis([f"img{i}.jpg" for i in range(6)]).to_csv("matrix-named.tsv", sep="\t")
frame.add_prefix("V").to_csv("matrix-spreadsheet.csv", sep=";", decimal=",", index=False, encoding="utf-8-sig", lineterminator="\r\n")
frame.to_csv("matrix-utf-16.txt", sep="\t", index=False, header=False, encoding="utf-16")
frame.add_prefix("d").assign(label=labels).to_csv("table-with-labels.csv")

np.save("labels-whole-floats.npy", labels.astype("f4"))
np.savetxt("labels-savetxt.txt", labels)
pd.Series(labels).to_csv("labels-pandas.csv")
pd.Series(labels).to_csv("labels-pandas-no-index.csv", index=False)
pd.DataFrame({"file": [f"img{i}.jpg" for i in range(6)], "label": labels}).to_csv("labels-columns.csv", index=False)
np.save("names-unicode.npy", names)
np.save("names-bytes.npy", np.char.encode(names))
pd.DataFrame({"name": names}).to_csv("names-pandas.csv")
Path("names-benchmark.json").write_text(json.dumps({"cifar2": ["a", "b"], "pets": names.tolist()}))

# Batches, and tables with a list in each row.
torch.save(list(tensor.split(4)), "matrix-batches.pt")
with open("matrix-appended.npy", "wb") as file:
    for batch in (matrix[:4], matrix[4:]):
        np.save(file, batch)
rows = pd.DataFrame({"file": [f"img{i}.jpg" for i in range(6)], "matrix": list(matrix), "labels": labels})
rows.to_csv("all-list-cells.csv", index=False)
rows.to_json("all-records.json", orient="records")
rows.to_json("all-lines.jsonl", orient="records", lines=True)
rows.to_parquet("all-snappy.parquet", row_group_size=4)
halves = pa.FixedSizeListArray.from_arrays(matrix.astype("f2").ravel(), 4)
features = {"info": {"features": {"labels": {"names": names.tolist(), "_type": "ClassLabel"}}}}
table = pa.table({"matrix": halves, "labels": labels}, metadata={"huggingface": json.dumps(features)})
for codec in ("gzip", "lz4", "zstd"):
    pyarrow.parquet.write_table(table, f"all-{codec}.parquet", compression=codec, data_page_version="2.0", store_schema=codec == "zstd")
pyarrow.feather.write_feather(pa.Table.from_pandas(rows), "all-lz4.feather", chunksize=4)
with pa.ipc.new_stream("all-stream.arrow", table.schema) as stream:
    stream.write_table(table, max_chunksize=4)
frame.add_prefix("d").to_parquet("matrix-columns.parquet")
frame.add_prefix("d").assign(label=labels).to_excel("table-with-labels.xlsx", startrow=1)
pd.DataFrame({"name": pd.Categorical(names)}).to_feather("names-categories.feather")


class Payload:
    def __reduce__(self):
        return print, ("a pickle was run",)


np.save("bad-object.npy", np.array([[1], [2, 3]], object))
np.save("bad-structured.npy", np.zeros(2, [("a", "f4"), ("b", "i4")]))
np.save("bad-complex.npy", matrix.astype("c8"))
torch.save(Payload(), "bad-call.pt")
torch.save(torch.ones(1).expand(100_000, 100_000), "bad-expanded.pt")
with open("bad-claim.npy", "wb") as file:
    np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": (10**9, 768)})

enter("model")
CLASSES, TEMPLATES, DIM = ["cat", "dog", "owl", "fox", "frog", "bee"], 5, 12
random = np.random.default_rng(0)
centres = random.normal(size=(len(CLASSES), DIM))
labels = random.permutation(np.repeat(range(len(CLASSES)), [140, 120, 100, 100, 80, 60]))


def around(classes, noise):
    """Of unequal lengths, so that leaving out a normalisation shows."""
    rows = centres[classes] + noise * random.normal(size=(*np.shape(classes), DIM))
    return (rows * random.uniform(0.2, 5, (*np.shape(classes), 1))).astype("f2")


def unit(rows):
    rows = rows.astype("f8")
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


images, captions = around(labels, 1.3), around(labels, 2.2)
templates = around(np.repeat(np.arange(len(CLASSES))[:, None], TEMPLATES, 1), 1.2)
flat_classes = random.permutation(np.repeat(range(len(CLASSES)), [2, 3, 4, 5, 6, 7]))
flat = around(flat_classes, 0.8)
for name in ["images", "captions", "templates", "flat"]:
    np.save(name, globals()[name])
np.save("labels", labels.astype("u1"))
np.save("flat-classes", flat_classes)
Path("classes.txt").write_text("\n".join(CLASSES) + "\n")
Path("templates.txt").write_text("a photo of a {}.\na {}\nart, of the {}\n=1+{}\n<b>{}</b>\n")


def scores(by_class):
    return unit(images) @ unit(np.stack([unit(own).mean(0) for own in by_class])).T


def top1(by_class):
    return float((scores(by_class).argmax(1) == labels).mean())


def results(by_class):
    predicted = scores(by_class).argmax(1)
    return {
        "top1": top1(by_class),
        "top5": top_k_accuracy_score(labels, scores(by_class), k=5),
        "mean_per_class_recall": balanced_accuracy_score(labels, predicted),
        "confusions": confusion_matrix(labels, predicted).tolist(),
    }


def probe(*sides):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_score(LinearDiscriminantAnalysis(), np.hstack([unit(side) for side in sides]), labels, cv=folds).mean()


means = np.stack([unit(images)[labels == k].mean(0) for k in range(len(CLASSES))])
cosines = unit(flat) @ means.T
bases = [np.linalg.qr(unit(side) - unit(side).mean(0))[0] for side in (images, captions)]
truth = {
    "templates": results(templates),
    "flat": results([flat[flat_classes == k] for k in range(len(CLASSES))]),
    "each_template": [top1(templates[:, [t]]) for t in range(TEMPLATES)],
    "each_pair_of_templates": [top1(templates[:, pair]) for pair in combinations(range(TEMPLATES), 2)],
    "margins": sorted((row[k] - np.delete(row, k).max() for row, k in zip(cosines, flat_classes)), reverse=True),
    "probes": [probe(images), probe(captions), probe(images, captions)],
    "canonical_correlations": np.linalg.svd(bases[0].T @ bases[1], compute_uv=False).tolist(),
}
Path("truth.json").write_text(json.dumps(truth) + "\n")
