"""Every table in docs/performance.md, in its order: `python -m benchmarks`."""

import subprocess
import sys
import time

NAMES = "interface seats channel story amending growth maps map_tab kills"

for name in NAMES.split():
    print(f"\n## {name}\n", flush=True)
    start = time.monotonic()
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
    print(f"\n(in {time.monotonic() - start:.0f} s)", flush=True)
