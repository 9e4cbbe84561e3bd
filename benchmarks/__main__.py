"""Every figure in docs/performance.md: `python -m benchmarks`."""

import subprocess
import sys

for name in ("interface", "maps", "map_tab", "growth", "story", "amending", "seats", "kills"):
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
