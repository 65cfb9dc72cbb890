# Each target first makes a local environment from the lock file, if there is none yet.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install -q -c requirements.lock -e

.PHONY: lab test lint refresh benchmark lock

lab: .venv/for-lab
	$(BIN)/rltune-lite lab $(OPTIONS)

test: .venv/for-tests
	$(BIN)/python -m pytest -q -n auto $(OPTIONS)

lint: .venv/for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

refresh: .venv/for-tests
	$(BIN)/python tests/refresh.py $(LESSONS)

benchmark: .venv/for-tests
	$(INSTALL) ".[benchmark]"
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(OPTIONS)

lock:
	uv pip compile -q --universal --python-version 3.11 --extra test --no-annotate \
		--custom-compile-command "make lock" pyproject.toml -o requirements.lock

.venv/for-lab: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) ".[gymnasium]"
	touch $@

.venv/for-tests: .venv/for-lab
	$(INSTALL) ".[test]"
	touch $@
