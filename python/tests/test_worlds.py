import numpy as np
import pytest

import zslab

JOINT = np.array([[[4, 1], [1, 0]], [[1, 1], [1, 2]], [[0, 1], [2, 6]]])


def test_a_finite_world_from_arrays_has_the_predictors_of_its_table():
    world = zslab.World.finite(JOINT, labels=["no", "yes"], test_images=300)
    direct = JOINT.sum(2) / JOINT.sum((1, 2))[:, None]
    indirect = (JOINT.sum(1) / JOINT.sum((1, 2))[:, None]) @ (JOINT.sum(0) / JOINT.sum((0, 1))).T
    test = world.test_images()
    images = test.images.argmax(1)
    assert world.classes == ["no", "yes"] and test.images.shape == (300, 3)
    np.testing.assert_allclose(test.direct, direct[images], atol=1e-12)
    np.testing.assert_allclose(test.indirect, indirect[images], atol=1e-12)
    assert world.exact()["direct_accuracy"] == pytest.approx(JOINT.sum(2).max(1).sum() / JOINT.sum())
    assert world.run(series="mse").value[0] == world.exact()["mse"]


def test_ideal_encoders_have_no_estimation_error():
    world = zslab.World.finite(JOINT, prompt_count=100_000)
    pairs = JOINT.sum(1) / JOINT.sum()
    density = pairs / np.outer(pairs.sum(1), pairs.sum(0))
    images, prompts = world.test_images().images @ density, world.prompts().captions[:, :2]
    measures = world.measure(images, prompts, world.spectrum_images() @ density, cosine=False, pooling="density")
    assert measures["estimation_error"] < 1e-4
    assert measures["mse"] == pytest.approx(world.exact()["mse"], rel=0.15)
    assert measures["alignment"] == pytest.approx(1)


@pytest.mark.parametrize(
    "settings", [{"theta": 0.3, "classes": 3}, {"world": "scenes", "question": "lost"}, {"world": "circle"}]
)
def test_the_exact_predictors_are_calibrated_on_the_test_images(settings):
    world = zslab.World(**settings, test_images=4000, pairs=100)
    test, pairs = world.test_images(), world.pairs()
    np.testing.assert_allclose([test.direct.sum(1), test.indirect.sum(1)], 1, atol=1e-4)
    assert np.mean(test.direct.argmax(1) == test.labels) == pytest.approx(world.exact()["direct_accuracy"], abs=0.025)
    assert np.mean((test.direct - test.indirect) ** 2) == pytest.approx(world.exact()["mse"], rel=0.1, abs=1e-9)
    assert (
        pairs.images.shape == (100, test.images.shape[1])
        and pairs.captions.shape[1] == world.prompts().captions.shape[1]
    )


def test_accuracy_is_that_of_the_zero_shot_rule():
    world = zslab.World(classes=4, seed=3)
    test, prompts = world.test_images(), world.prompts()
    units = prompts.captions / np.linalg.norm(prompts.captions, axis=1, keepdims=True)
    means = np.stack([units[prompts.labels == label].mean(0) for label in range(4)])
    expected = np.mean((test.images @ means.T).argmax(1) == test.labels)
    assert world.measure(test.images, prompts.captions)["accuracy"] == pytest.approx(expected, abs=5e-4)


def test_bad_worlds_and_embeddings_are_refused():
    world = zslab.World(test_images=10, prompt_count=4)
    for call, words in [
        (lambda: zslab.World(world="emoji"), "no exact values"),
        (lambda: zslab.World(theta=[0, 1]), "theta has several values"),
        (lambda: zslab.World(world="scenes", test_images=1_000_000).test_images(), "at most"),
        (lambda: zslab.World.finite(JOINT[0]), r"expected \[image, label, caption\]"),
        (lambda: zslab.World.finite(-JOINT), "joint"),
        (lambda: world.measure(np.ones((9, 2)), np.ones((4, 2))), r"images: found the shape \[9, 2\]"),
        (lambda: world.measure(np.ones((10, 2)), np.ones((4, 3))), r"expected \[4, 2\]"),
        (lambda: world.measure(np.full((10, 2), np.nan), np.ones((4, 2))), "NaN"),
        (lambda: world.measure(np.ones(10), np.ones((4, 2))), "expected a matrix"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
