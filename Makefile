PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: help run flash test test-chip bench lint drawings

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-13s %s\n", $$1, $$2}' Makefile

run: .venv/.run ## play the board in the terminal
	@$(BIN)/rps sim $(ARGS)

flash: .venv/.run ## put the game on a Pico
	@$(BIN)/rps flash $(ARGS)

test: .venv/.with-test ## run the tests
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

test-chip: ## test on an emulated Pico; needs Node.js and MICROPYTHON_UF2
	@test -f "$$MICROPYTHON_UF2" || { echo "Get the Pico's UF2 file from \
	https://micropython.org/download/RPI_PICO/ and set MICROPYTHON_UF2 to its path." >&2; exit 1; }
	@$(MAKE) --silent .venv/.with-chip tests/chip/node_modules
	$(BIN)/pytest -n $$(getconf _NPROCESSORS_ONLN) --dist worksteal tests/chip $(ARGS)

bench: .venv/.with-bench ## measure the figures in docs/figures.md
	@test -z "$$MICROPYTHON_UF2" || $(MAKE) --silent tests/chip/node_modules
	$(BIN)/pytest tests/bench $(ARGS)

lint: .venv/.with-lint .venv/typings ## check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file mypy-firmware.ini

drawings: .venv/.run ## draw the boards in boards/ again
	@for drawing in boards/*/wiring.svg; do board=$$(dirname $$drawing); \
	$(BIN)/rps wiring --board $$board -o $$drawing --breadboard $$board/breadboard.svg >/dev/null; done

# A .venv holds the full path of its folder. If that has been renamed or copied, start again.
MOVED := $(shell grep -qsF " $$(pwd -P)/.venv" .venv/pyvenv.cfg || echo moved)
.PHONY: moved

.venv/.run: pyproject.toml host_sim/__init__.py $(MOVED)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pico-rps needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Setting up .venv ..." >&2
	@$(PYTHON) -m venv $(if $(MOVED),--clear) .venv
	@$(INSTALL) --editable . >&2
	@touch $@

.venv/.with-%: .venv/.run
	$(INSTALL) --editable '.[$*]'
	@touch $@

.venv/typings: | .venv/.run
	$(INSTALL) --target $@ 'micropython-rp2-rpi-pico-stubs==1.29.0.*'

tests/chip/node_modules: tests/chip/package.json
	npm install --silent --no-package-lock --prefix tests/chip
	@touch $@
