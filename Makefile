BIN := .venv/bin
RPS := $(BIN)/python -m host_sim
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-user
unexport PIP_USER PIP_TARGET PIP_PREFIX

.PHONY: help run flash test test-chip bench lint drawings

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-13s %s\n", $$1, $$2}' Makefile

run: .venv/.run ## play the board in the terminal
	@$(RPS) sim $(ARGS)

flash: .venv/.run ## put the game on a Pico
	@$(RPS) flash $(ARGS)

test: .venv/.with-test ## run the tests
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

test-chip: ## test on an emulated Pico; needs Node.js and MICROPYTHON_UF2
	@test -f "$$MICROPYTHON_UF2" || { echo "Get the Pico's UF2 file from \
	https://micropython.org/download/RPI_PICO/ and set MICROPYTHON_UF2 to its path." >&2; exit 1; }
	@$(MAKE) --silent .venv/.with-chip tests/chip/node_modules
	$(BIN)/python -m pytest -n $$(getconf _NPROCESSORS_ONLN) --dist worksteal --timeout 1800 tests/chip $(ARGS)

bench: .venv/.with-bench ## measure the figures in docs/figures.md
	@test -z "$$MICROPYTHON_UF2" || $(MAKE) --silent tests/chip/node_modules
	$(BIN)/python -m pytest --timeout 7200 tests/bench $(ARGS)

lint: .venv/.with-lint .venv/typings ## check style and types
	$(BIN)/python -m ruff check
	$(BIN)/python -m ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/python -m mypy --config-file mypy-firmware.ini

drawings: .venv/.run ## draw the boards in boards/ again
	@for drawing in boards/*/wiring.svg; do board=$$(dirname $$drawing); \
	$(RPS) wiring --board $$board -o $$drawing --breadboard $$board/breadboard.svg >/dev/null; done

# The first Python on the path that will do, unless you name one: make PYTHON=...
WILL_DO := -c 'import sys, venv, ensurepip; exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHON ?= $(shell IFS=:; for dir in $$PATH; do for one in "$$dir"/python3 "$$dir"/python3.??; do \
	"$$one" $(WILL_DO) && echo "$$one" && exit; done; done)
GET_ONE := pico-rps needs Python 3.11 or later. Get it from https://www.python.org/downloads/, \
	or on Debian or Ubuntu run: sudo apt install python3-venv

# The one test of .venv: it has our packages, and runs this folder's code.
PACKAGES := blessed, platformdirs$(if $(wildcard .venv/.with-test),; import pytest)
WORKS := import host_sim, os, $(PACKAGES); assert os.path.samefile(*host_sim.__path__, "host_sim")
STALE := $(shell $(BIN)/python -I -c '$(WORKS)' 2>/dev/null || echo stale)
.PHONY: stale

# Only a .venv with this mark is ever emptied. One that another tool made is used as it is.
MARK := .venv/made-by-make

.venv/.run: pyproject.toml host_sim/__init__.py $(STALE)
	@echo "Setting up .venv ..." >&2
	@if [ ! -e .venv ] || [ "$(STALE)" -a -e $(MARK) ]; then python="$(PYTHON)"; \
	"$$python" $(WILL_DO) || { echo "$(GET_ONE)" >&2; exit 1; }; \
	rm -rf .venv && mkdir .venv && touch $(MARK) && "$$python" -m venv .venv; fi
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip >/dev/null || \
	{ echo "The Python in .venv does not work. Move that folder away, and try again." >&2; exit 1; }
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
