"""Writes the files beside it. It needs Pillow 11.3 or later, and libavif's `avifenc`."""

import os
import subprocess
import tempfile

from PIL import Image

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def halves(left):
    image = Image.new("RGBA", (33, 17), (40, 80, 220, 102))
    image.paste(left + (255,), (0, 0, 16, 17))
    return image


with tempfile.NamedTemporaryFile(suffix=".png") as png:
    halves((200, 100, 20)).save(png.name)
    for name, options in {
        "lossless": "--lossless",
        "420": "--yuv 420",
        "422-limited-709": "--yuv 422 --range limited --cicp 1/13/1",
        "ycgco": "--cicp 1/13/8",
        "10-bit": "--depth 10",
        "12-bit": "--depth 12 --range limited",
        "premultiplied": "--premultiply",
        "grey": "--yuv 400",
    }.items():
        quality = [] if name == "lossless" else ["--min", "0", "--max", "4"]
        subprocess.run(["avifenc", *quality, *options.split(), png.name, f"{name}.avif"], check=True)
    Image.new("RGB", (128, 64)).save(png.name)
    subprocess.run(["avifenc", "--grid", "2x1", png.name, "tiled.avif"], check=True)

first, *rest = [halves(color) for color in [(255, 0, 0), (0, 255, 0), (0, 0, 255)]]
first.save("sequence.avifs", save_all=True, append_images=rest, duration=[50, 150, 50], quality=95)
