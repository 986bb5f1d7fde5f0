PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
GL_PACKAGES := libegl1 libgl1 libgl1-mesa-dri libmtdev1

.PHONY: demo test lint gl

demo: $(VENV)/installed gl
	$(BIN)/vulkar demo

test: $(VENV)/installed gl
	$(BIN)/pytest -n auto

lint: $(VENV)/installed
	$(BIN)/pip install --quiet --editable '.[lint]'
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# picamera2 is installed for its signatures alone, which the tests check our calls against.
$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[test]'
	$(BIN)/pip install --quiet --no-deps picamera2
	touch $@

# Kivy opens no window without OpenGL. Install it where that takes no password; otherwise say how.
gl:
	@if command -v apt-get >/dev/null && ! dpkg -s $(GL_PACKAGES) >/dev/null 2>&1; then \
	  sudo=$$([ "$$(id -u)" = 0 ] || echo 'sudo -n'); \
	  { $$sudo apt-get update -qq && $$sudo apt-get install -y -qq $(GL_PACKAGES); } >/dev/null 2>&1 \
	  || echo 'The window needs OpenGL. Run: sudo apt-get install $(GL_PACKAGES)' >&2; \
	fi
