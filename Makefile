PYTHON ?= python3
BIN := .venv/bin

.PHONY: help setup demo run test lint bench local

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("swarm needs Python 3.11 to 3.14. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

setup: .venv/installed ## Install swarm in .venv, and Chromium if there is none
	@$(BIN)/swarm doctor --install

demo: setup ## Audit the bundled shop
	$(BIN)/swarm demo $(ARGS)

run: export SWARM_MAKE_URL := $(value URL)
run: setup ## Audit your app: make run URL=http://localhost:3000 [ARGS='--max-seconds 300']
	@test -n "$$SWARM_MAKE_URL" || { echo "Give the app's address: make run URL=http://localhost:3000" >&2; exit 2; }
	@$(BIN)/swarm run "$$SWARM_MAKE_URL" $(ARGS)

test: setup ## Run the tests, after installing the programs that they need
	@tests/install-programs.sh
	$(BIN)/pytest --numprocesses 4 --dist loadgroup $(ARGS)

lint: .venv/installed ## Check style, types and the import layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup ## Measure the figures in docs/benchmarks.md; with MODEL=NAME, that model's judgement
ifdef MODEL
	SWARM_MODEL='$(MODEL)' $(BIN)/python -m tests.bench.models judgement $(ARGS)
else
	$(BIN)/python -m tests.bench.audits $(ARGS)
endif

local: setup ## Run a persona session with a small local model, which is downloaded
	$(BIN)/python -m tests.bench.models local
