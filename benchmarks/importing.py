"""Time `locative import` beside decoding and hashing the same photos with Pillow.

    python -m benchmarks.importing VOC_FOLDER [--photos 1000]

The folder's photos are copied, each with a header of its own so that none is stored twice,
until there are enough. Both sides run as fresh processes, so start-up counts for both.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PILLOW = """
import hashlib, io, pathlib, sys
from PIL import Image
for path in pathlib.Path(sys.argv[1]).glob("*.jpg"):
    data = path.read_bytes()
    Image.open(io.BytesIO(data)).load()
    hashlib.sha256(data).digest()
"""
JFIF_DENSITY = slice(14, 18)


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def run(*arguments: object, home: Path | None = None) -> Cost:
    environment = os.environ | ({"LOCATIVE_HOME": str(home)} if home else {})
    command = [sys.executable, *map(str, arguments)]
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu, usage.ru_maxrss / 1024)


def copies(source: Path, target: Path, count: int) -> Path:
    target.mkdir()
    photos = sorted(source.glob("JPEGImages/*.jpg"))
    for number, photo in zip(range(count), itertools.cycle(photos)):
        data = bytearray(photo.read_bytes())
        data[JFIF_DENSITY] = (0x10001 + number).to_bytes(4)
        (target / f"{number:06}.jpg").write_bytes(data)
        boxes = source / "Annotations" / f"{photo.stem}.xml"
        (target / f"{number:06}.xml").write_bytes(boxes.read_bytes())
    return target


def imported(folder: Path) -> Cost:
    with tempfile.TemporaryDirectory() as home:
        run("-m", "annotator", "study", "timed", home=Path(home))  # makes the tables
        return run("-m", "annotator", "import", folder, "--study", "timed", home=Path(home))


def show(name: str, cost: Cost, base: Cost | None = None) -> None:
    line = f"{name:<24}{cost.wall:7.2f} s{cost.cpu:7.2f} s CPU{cost.megabytes:6.0f} MB"
    if base:
        line += f"   {cost.wall / base.wall:.2f} times the line above"
        line += f" ({cost.cpu / base.cpu:.2f} by CPU)"
    print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="with Annotations/ and JPEGImages/")
    parser.add_argument("--photos", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=3, help="the fastest run is shown")
    parser.add_argument("--no-scaling", action="store_true", help="skip ten times as many")
    options = parser.parse_args()
    count = options.photos
    with tempfile.TemporaryDirectory() as scratch:
        few = copies(options.folder, Path(scratch, "few"), count)
        runs = [(run("-c", PILLOW, few), imported(few)) for _ in range(options.repeats)]
        pillow, ours = map(min, zip(*runs, strict=True))
        show(f"Pillow, {count:,} photos", pillow)
        show(f"import, {count:,} photos", ours, pillow)
        if not options.no_scaling:
            many = copies(options.folder, Path(scratch, "many"), 10 * count)
            show(f"import, {10 * count:,} photos", imported(many), ours)


if __name__ == "__main__":
    main()
