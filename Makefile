PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
GL_PACKAGES := libegl1 libgl1 libgl1-mesa-dri libmtdev1
SCRIPTS := .ci/run $(wildcard systemd/*.sh tests/appliance/*.sh)

# $(call apt_install,PACKAGES,REASON): install them where that takes no password; otherwise say how.
define apt_install
@if command -v apt-get >/dev/null \
  && [ "$$(dpkg -s $(1) 2>/dev/null | grep -c ' ok installed$$')" != $(words $(1)) ]; then \
  sudo=$$([ "$$(id -u)" = 0 ] || echo 'sudo -n'); \
  { $$sudo apt-get update -qq && $$sudo apt-get install -y -qq $(1); } >/dev/null 2>&1 \
  || echo '$(2) Run: sudo apt-get install $(1)' >&2; \
fi
endef

.PHONY: demo test exams lint lint-appliance lint-page gl

demo: $(VENV)/installed gl
	$(BIN)/vulkar demo

test: $(VENV)/installed gl
	$(call apt_install,chromium,The tests of the phone page are skipped without a browser.)
	$(BIN)/pytest -n auto -m 'not exam'

exams: $(VENV)/installed gl
	$(call apt_install,chromium webkit2gtk-driver gstreamer1.0-libav xvfb ffmpeg,The exams that need a browser or a video encoder are skipped.)
	$(BIN)/pytest -n auto -m exam

lint: $(VENV)/installed lint-appliance lint-page
	$(BIN)/pip install --quiet --editable '.[lint]'
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-appliance:
	$(call apt_install,shellcheck systemd,The scripts and the service need their checkers.)
	shellcheck --external-sources $(SCRIPTS)
	tests/appliance/verify_units.sh

lint-page:
	npm install --prefix .ci/page --no-package-lock --no-audit --no-fund --loglevel=error
	.ci/page/node_modules/.bin/eslint --config .ci/page/eslint.config.js companion/ui/web/page
	.ci/page/node_modules/.bin/tsc --project .ci/page

# picamera2 is installed for its signatures alone, which the tests check our calls against.
$(VENV)/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; v = sys.version_info; (3, 11) <= v[:2] <= (3, 14) or sys.exit( \
	  "vulkar needs Python 3.11 to 3.14, the newest that Kivy supports, and $(PYTHON) is %d.%d.\n" \
	  "Install one of those, and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.13" % v[:2])'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[test]'
	$(BIN)/pip install --quiet --no-deps picamera2
	touch $@

gl:
	$(call apt_install,$(GL_PACKAGES),The window needs OpenGL.)
