PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4

.PHONY: run check test journeys lint bench screenshots browser

run: $(READY)
	$(BIN)/tabard serve

check: lint
	$(PYTEST) --ignore tests/browser -m "not slow"

test: lint browser
	$(PYTEST) -m "not journey"

journeys: browser
	$(PYTEST) tests/browser -m journey

bench: browser
	$(BIN)/python -m tests.bench $(ONLY)

screenshots: browser
	$(BIN)/python -m tests.browser.screenshots $(ONLY)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Chromium from PATH, else Debian's (which needs root), else Playwright's own.
browser: $(READY)
	@command -v "$${CHROMIUM:-chromium-headless-shell}" || command -v chromium \
		|| command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release \
			&& apt-get update && apt-get install -y chromium-headless-shell; } \
		|| $(BIN)/playwright install chromium

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@
