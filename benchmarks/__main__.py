"""Every figure in docs/performance.md: `python -m benchmarks`."""

import subprocess
import sys

NAMES = "interface maps map_tab growth story amending seats channel kills"

for name in NAMES.split():
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
