"""The ResNet example beside Pillow and PyTorch: on small random weights, and on the real ones with a photograph."""

import numpy as np
import pytest

import tdsl

torch = pytest.importorskip("torch")
Image = pytest.importorskip("PIL.Image")
functional = torch.nn.functional

from examples import resnet  # noqa: E402


def prepared_by_pillow(picture, size, left, top):
    crop = picture.resize(size, Image.Resampling.BICUBIC).crop((left, top, left + 224, top + 224))
    return ((np.asarray(crop) / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]).transpose(2, 0, 1)


def probabilities_by_torch(weights, x):
    weights = {name: torch.tensor(each.numpy()).double() for name, each in weights.items()}

    def layer(x, conv, norm, stride, padding):
        statistics = [weights[f"{norm}.{each}"] for each in ("running_mean", "running_var", "weight", "bias")]
        return functional.batch_norm(
            functional.conv2d(x, weights[f"{conv}.weight"], None, stride, padding), *statistics
        )

    x = functional.max_pool2d(layer(torch.tensor(x)[None].double(), "conv1", "bn1", 2, 3).relu(), 3, 2, 1)
    for number in range(8):
        at, stride = f"layer{number // 2 + 1}.{number % 2}", 2 if number in (2, 4, 6) else 1
        y = layer(layer(x, f"{at}.conv1", f"{at}.bn1", stride, 1).relu(), f"{at}.conv2", f"{at}.bn2", 1, 1)
        x = (y + (layer(x, f"{at}.downsample.0", f"{at}.downsample.1", 2, 0) if stride == 2 else x)).relu()
    return functional.linear(x.mean((0, 2, 3)), weights["fc.weight"], weights["fc.bias"]).softmax(0).numpy()


def small_weights(random, width=5):
    filters = {("conv1", "bn1"): (3, 7, 7)}
    for block in (f"layer{layer}.{number}" for layer in (1, 2, 3, 4) for number in (0, 1)):
        filters |= {(f"{block}.conv{n}", f"{block}.bn{n}"): (width, 3, 3) for n in (1, 2)}
    filters |= {(f"layer{n}.0.downsample.0", f"layer{n}.0.downsample.1"): (width, 1, 1) for n in (2, 3, 4)}
    weights = {"fc.weight": random.normal(0, 0.3, (10, width)), "fc.bias": random.normal(size=10)}
    for (conv, norm), shape in filters.items():
        weights[f"{conv}.weight"] = random.normal(0, np.prod(shape) ** -0.5, (width, *shape))
        weights |= {f"{norm}.{each}": random.uniform(0.5, 1, width) for each in resnet.NORM}
    return {name: tdsl.tensor(array, dtype="float32") for name, array in weights.items()}


def test_a_picture_is_prepared_as_pillow_would():
    pixels = np.random.default_rng(0).integers(256, size=(300, 401, 3), dtype=np.uint8)
    expected = prepared_by_pillow(Image.fromarray(pixels), (314, 235), 45, 6)
    np.testing.assert_allclose(resnet.prepared(pixels), expected, atol=1e-6)


def test_the_model_is_pytorchs():
    random = np.random.default_rng(0)
    weights, x = small_weights(random), random.standard_normal((3, 65, 70), np.float32)
    with tdsl.config.override(backend="numpy"):
        found = resnet.probabilities(weights, tdsl.tensor(x))
    np.testing.assert_allclose(found, probabilities_by_torch(weights, x), rtol=1e-4)


@pytest.mark.slow
def test_the_real_weights_label_a_photograph():
    """Matplotlib's sample is a portrait of Grace Hopper in her naval uniform, 512 by 600 pixels."""
    pytest.importorskip("huggingface_hub")
    photo = pytest.importorskip("matplotlib.cbook").get_sample_data("grace_hopper.jpg", asfileobj=False)
    found = resnet.labels(photo)
    weights, names = resnet.download()
    with Image.open(photo) as picture:
        expected = probabilities_by_torch(weights, prepared_by_pillow(picture, (235, 275), 6, 26))
    best = np.argsort(-expected)[:5]
    assert list(found) == [names[str(number)] for number in best]
    np.testing.assert_allclose(list(found.values()), expected[best], rtol=1e-3)
    assert "military uniform" in found
