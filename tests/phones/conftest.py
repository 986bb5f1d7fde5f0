import os
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import NO_BROWSER, PROGRAM, launch
from tests.support.party import Party


@pytest.fixture
def party(home):
    with closing(Party(home)) as party:
        yield party


@pytest.fixture
def browser():
    if not PROGRAM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        yield browser
