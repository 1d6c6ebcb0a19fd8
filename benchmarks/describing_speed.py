"""How fast descriptions are written from boxes, and how the cost grows with the detections.

    python -m benchmarks.describing_speed [--images N]

The images are simulated: random boxes with the labels that the shipped statistics know.
Times are CPU times of one process. Each set is described twice, as the first pass fills caches.
"""

import argparse
import random
import time

from predictor.midge import Detection, Options, Picture, describe, shipped_statistics
from predictor.scene import Box

WIDTH, HEIGHT = 640, 480


def simulated(count: int, detections: int, labels: list[str]) -> list[Picture]:
    chance = random.Random(detections)

    def box() -> Box:
        left, right = sorted(chance.sample(range(WIDTH), 2))
        top, bottom = sorted(chance.sample(range(HEIGHT), 2))
        return Box(left, top, right, bottom)

    def found() -> tuple[Detection, ...]:
        return tuple(
            Detection(str(n), chance.choice(labels), box(), chance.uniform(0.3, 1))
            for n in range(detections)
        )

    return [Picture(f"{n}.jpg", WIDTH, HEIGHT, found()) for n in range(count)]


def seconds_each(pictures: list[Picture], options: Options) -> float:
    start = time.process_time()
    for picture in pictures:
        describe(picture, options).to_dict()
    return (time.process_time() - start) / len(pictures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=1000)
    count = parser.parse_args().images
    start = time.process_time()
    labels = sorted(shipped_statistics().mention_model["labels"])
    print(f"Loading the statistics: {time.process_time() - start:.2f} s")
    few, many = simulated(count, 5, labels), simulated(count // 10, 100, labels)
    print(f"{'images a second':16}{'5, first pass':>15}{'5':>8}{'100':>8}{'cost of 100 / 5':>18}")
    for name, options in (("default", Options()), ("--guess", Options(guess=True))):
        cold, small, _, large = (seconds_each(own, options) for own in (few, few, many, many))
        print(f"{name:16}{1 / cold:15.0f}{1 / small:8.0f}{1 / large:8.0f}{large / small:18.1f}")


if __name__ == "__main__":
    main()
