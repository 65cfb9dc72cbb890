"""The test command, with nothing compiled yet."""

import os
import subprocess
import tempfile

from .measures import seconds


def main():
    with tempfile.TemporaryDirectory() as cache:
        options = {"env": os.environ | {"NUMBA_CACHE_DIR": cache}, "stdout": subprocess.DEVNULL}
        took = seconds(lambda: subprocess.run(["make", "test", "OPTIONS="], check=True, **options))
    print(f"`make test` takes {took / 60:.1f} minutes.")
