PYTHON ?= python3
BIN := .venv/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --doctest-modules
SPHINX := $(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning --conf-dir docs

.PHONY: lab read check test pytest lint docs site lessons benchmarks

lab read: .venv/.plain
	$(BIN)/perfwidgets $@ $(ARGS)

check: lint
	$(PYTEST) -n 3 --dist worksteal $(ARGS) --ignore tests/browser perfwidgets tests

test: lint
	$(MAKE) -j2 docs pytest

# Many tests wait for a browser or a kernel, so it takes three workers to fill two cores. A file's
# tests share their servers, and the slow files come first, so that the workers finish together.
pytest: .venv/.test
	$(PYTEST) -n 3 --dist loadscope --no-loadscope-reorder $(ARGS) \
	  --nbval tests/browser lessons perfwidgets tests

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: .venv/.test
	rm -rf docs/generated
	$(SPHINX) . docs/build
	@echo "Open docs/build/docs/index.html"

# What GitHub Pages serves: the live book, with the manual inside it.
site: .venv/.docs
	rm -rf docs/generated
	$(SPHINX) --doctree-dir docs/build/.doctrees . site/manual
	$(BIN)/perfwidgets book site --live $(ARGS)

lessons: .venv/.test
	$(BIN)/python -m tools.update_lessons

benchmarks: .venv/.benchmark
	$(BIN)/python -m benchmarks $(ARGS)

# An environment that is there is kept, unless its Python is too old or it has no pip.
.venv/.made:
	@$(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || $(PYTHON) -c '$(NEW_ENOUGH)' || { \
	  echo "perfwidgets needs Python 3.11 or newer, but $(PYTHON) gives: $$($(PYTHON) -V 2>&1)"; \
	  echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; } >&2
	@$(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || $(PYTHON) -m venv --clear .venv \
	  || { rm -rf .venv; exit 1; }
	@touch $@

.venv/.plain: pyproject.toml | .venv/.made
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.%: pyproject.toml | .venv/.made
	$(BIN)/python -m pip install -e ".[$*]"
	touch $@
