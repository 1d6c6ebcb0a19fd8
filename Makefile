PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: demo test test-vision test-learn lint

# The demo keeps its data in .demo, apart from any real installation.
demo: .venv/installed
	LOCATIVE_HOME="$${LOCATIVE_HOME:-.demo}" $(BIN)/locative demo --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-vision: .venv/installed-dev
	$(BIN)/pip install --quiet --editable '.[vision]'
	$(BIN)/pytest -m vision $(ARGS)

test-learn: .venv/installed-dev
	$(BIN)/pip install --quiet --editable '.[learn]'
	$(BIN)/pip show --quiet en_core_web_sm || $(BIN)/python -m spacy download en_core_web_sm
	$(BIN)/pytest -m learn $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements-dev.txt | $(BIN)/python
	@echo "Installing Locative into .venv; this takes a minute, once."
	$(BIN)/pip install --quiet --constraint requirements-dev.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@
