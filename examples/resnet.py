"""The five likeliest ImageNet labels of a photograph, by ResNet-18: `python examples/resnet.py PHOTO`.

Pillow decodes the file, and tdsl computes everything else. Needs `pip install pillow huggingface_hub`. The weights are
those of timm's resnet18.a1_in1k (Apache-2.0), and are downloaded on first use.
"""

import argparse
import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

import tdsl

# How the model's own configuration prepares a picture.
SIDE, RESIZED = 224, 235
MEAN, DEVIATION = tdsl.tensor([0.485, 0.456, 0.406]), tdsl.tensor([0.229, 0.224, 0.225])

NORM = ("weight", "bias", "running_mean", "running_var")

model = tdsl.compile_file(Path(__file__).with_suffix(".tdsl"))


def download() -> tuple[dict[str, tdsl.Tensor], dict[str, str]]:
    """The weights, and each class's name by its number. timm stores no names, so they come from another model."""
    from huggingface_hub import hf_hub_download

    config = Path(hf_hub_download("microsoft/resnet-50", "config.json")).read_bytes()
    return tdsl.load(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")), json.loads(config)["id2label"]


def prepared(pixels: np.ndarray) -> tdsl.Tensor:
    """From bytes [row, column, colour] to the model's input: resized by the shorter side, cropped and normalised."""
    size = [RESIZED * length // min(pixels.shape[:2]) for length in pixels.shape[:2]]
    top, left = (round((length - SIDE) / 2) for length in size)
    resized = tdsl.resize_bicubic(pixels, size, antialias=True)
    return model.normalise(resized[top : top + SIDE, left : left + SIDE], MEAN, DEVIATION)


def probabilities(weights: Mapping[str, tdsl.Tensor], x: tdsl.Tensor) -> tdsl.Tensor:
    def convolve(x: tdsl.Tensor, conv: str, norm: str, stride: int) -> tdsl.Tensor:
        return model.convolve(x, weights[f"{conv}.weight"], *[weights[f"{norm}.{each}"] for each in NORM], stride)

    x = model.activate_and_pool(convolve(x, "conv1", "bn1", 2))
    for block in (f"layer{layer}.{number}" for layer in (1, 2, 3, 4) for number in (0, 1)):
        shrinks = f"{block}.downsample.0.weight" in weights
        shortcut = convolve(x, f"{block}.downsample.0", f"{block}.downsample.1", 2) if shrinks else x
        x = model.activate(convolve(x, f"{block}.conv1", f"{block}.bn1", 2 if shrinks else 1))
        x = model.add_and_activate(convolve(x, f"{block}.conv2", f"{block}.bn2", 1), shortcut)
    return model.classify(x, weights["fc.weight"], weights["fc.bias"])


def labels(photo: str | Path) -> dict[str, float]:
    with Image.open(photo) as stored:
        pixels = np.asarray(ImageOps.exif_transpose(stored).convert("RGB"))
    weights, names = download()
    best, classes = probabilities(weights, prepared(pixels)).topk(5)
    return {names[str(number)]: chance for number, chance in zip(classes.tolist(), best.tolist())}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Label a photograph with ResNet-18.")
    parser.add_argument("photo", type=Path)
    for name, chance in labels(parser.parse_args().photo).items():
        print(f"{chance:6.1%}  {name}")
