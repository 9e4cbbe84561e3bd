# Each target makes its own virtual environment, and needs only Python 3.11 or later.
PYTHON ?= python3

.PHONY: demo tutorial test bench docs

demo tutorial: .venv-play/installed
	.venv-play/bin/technoir $@

test: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/pytest -n auto --dist worksteal
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || \
		echo "SKIPPED: the browser tests of the players' pages, which need chromium on PATH."
	@command -v firefox-esr >/dev/null || command -v firefox >/dev/null || \
		echo "SKIPPED: the test of the players' pages in Firefox, which needs it on PATH."

bench: .venv/installed
	.venv/bin/python -m benchmarks

docs: .venv/installed
	.venv/bin/python -m tests.docs.generate
	.venv/bin/python -m tests.docs.pictures

.venv-play/installed: pyproject.toml
	$(PYTHON) -m venv .venv-play
	.venv-play/bin/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
