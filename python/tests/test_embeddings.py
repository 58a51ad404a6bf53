import json
import shutil

import numpy as np
import pandas as pd
import pytest

import zslab


@pytest.fixture
def arrays():
    generator = np.random.default_rng(0)
    means, labels = generator.normal(size=(3, 8)), np.arange(150) % 3
    images = means[labels] + 1.5 * generator.normal(size=(150, 8))
    return {"images": images, "labels": labels, "prompts": means[:, None] + generator.normal(size=(3, 4, 8))}


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def test_the_report_is_that_of_the_command_and_of_numpy(arrays, command, tmp_path):
    np.savez(tmp_path / "all.npz", **arrays)
    options = [word for name in arrays for word in (f"--{name}", f"{tmp_path}/all.npz:{name}")]
    printed = json.loads(command("evaluate", *options, "--full"))
    report = zslab.evaluate(**arrays, full=True)
    predicted = (arrays["images"] @ unit(unit(arrays["prompts"]).mean(1)).T).argmax(1)
    assert report["top1"] == printed["top1"] == pytest.approx(np.mean(predicted == arrays["labels"]))
    assert report["outlook"]["labels"] == printed["outlook"]["labels"]
    assert len(report.predictions) == 150 and np.shape(report.best_prompts["prompts"]) == (3, 8)


def test_labels_may_be_names_with_gaps(arrays):
    classes = ["NA", "=1+1", "007"]
    names = pd.Series([classes[label] for label in arrays["labels"]], dtype=object)
    names[:30] = None
    report = zslab.evaluate(**arrays | {"labels": names}, classes=classes)
    rest = zslab.evaluate(**arrays | {"images": arrays["images"][30:], "labels": arrays["labels"][30:]})
    assert report["top1"] == rest["top1"]
    assert set(report.predictions.predicted) == set(classes)
    assert list(report.predictions.label.isna()) == [True] * 30 + [False] * 120


def test_bad_arrays_are_refused_and_a_question_says_how_to_answer(arrays):
    with pytest.raises(ValueError, match="149"):
        zslab.evaluate(**arrays | {"labels": arrays["labels"][1:]})
    with pytest.raises(ValueError, match="prompts: it is not a rectangular array"):
        zslab.evaluate(**arrays | {"prompts": [[1, 2], [3]]})
    named = arrays | {"labels": np.array(["ant", "bee", "cow"])[arrays["labels"]]}
    with pytest.raises(ValueError, match='answers={"class-order": "sorted"}'):
        zslab.evaluate(**named)
    assert zslab.evaluate(**named, answers={"class-order": "sorted"})["top1"] == zslab.evaluate(**arrays)["top1"]


def test_photos_and_texts_get_the_commands_embeddings(command, root, tmp_path):
    model, photos = root / "crate/pretrained/tests/models/siglip", tmp_path / "photos"
    photos.mkdir()
    for file in sorted((root / "tests/reference/photos/files").glob("*.png"))[:3]:
        shutil.copy(file, photos)
    (photos / "broken.jpg").write_text("no photo")
    (tmp_path / "texts.txt").write_text("a cat\na dog\n")
    with pytest.warns(zslab.LabWarning, match="1 of the files"):
        found = zslab.embed(photos=photos, texts=["a cat", "a dog"], model=model)
    command("embed", "--photos", photos, "--model", model, "--out", tmp_path / "photos.npz")
    command("embed", "--texts", tmp_path / "texts.txt", "--model", model, "--out", tmp_path / "texts.npz")
    for name, array in {**np.load(tmp_path / "photos.npz"), **np.load(tmp_path / "texts.npz")}.items():
        np.testing.assert_array_equal(found[name], array)
    assert list(found["skipped"]) == ["broken.jpg"]
    listed = zslab.embed(photos=[photos / file for file in found["files"][::-1]], model=model)
    np.testing.assert_array_equal(listed["images"], found["images"][::-1])
