PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint format bench derivations

run: $(VENV)/.run
	$(BIN)/bingo-exact odds --cards 100
	@echo
	$(BIN)/bingo-exact check --exit-zero --summary

test: lint
	$(BIN)/pytest -q -n auto --dist loadfile

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(BIN)/python -m compileall -q bingo_exact
	$(BIN)/python -m benchmarks

derivations: $(VENV)/.run
	$(BIN)/python -m derivations.build

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q bingo_exact
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q bingo_exact
	touch $@ $(VENV)/.run
