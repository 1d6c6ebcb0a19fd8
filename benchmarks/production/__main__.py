import argparse
from pathlib import Path

from benchmarks.production.measures import MEASURES, time_label_studio
from benchmarks.production.site import DATABASES

parser = argparse.ArgumentParser(
    prog="python -m benchmarks.production", description="Locative under load, on loopback."
)
parser.add_argument(
    "--label-studio", type=Path, metavar="VENV", help="holds label-studio and gunicorn"
)
parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
parser.add_argument("--database", nargs="+", choices=DATABASES, default=DATABASES)
parser.add_argument("--seconds", type=float, default=20, help="the length of a timed stretch")
options = parser.parse_args()

peer = None
if options.label_studio:
    print("Label Studio", flush=True)
    peer = time_label_studio(options.label_studio, options.seconds)
for name in options.only:
    for database in options.database:
        print(f"{name}, on {database}", flush=True)
        MEASURES[name](database, options.seconds, peer)
