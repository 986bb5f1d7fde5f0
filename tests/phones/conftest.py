import os
from contextlib import closing

import pytest

from tests.support.browser import MISSING, Phone, launched
from tests.support.party import Party


@pytest.fixture
def party(home):
    with closing(Party(home)) as party:
        yield party


@pytest.fixture(scope="module", params=["chromium", pytest.param("webkit", marks=pytest.mark.exam)])
def browser(request):
    if reason := MISSING[request.param]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with launched(request.param) as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Opens a `Phone`, and closes it after the test."""
    phones = []

    def open_page(*arguments, **options):
        phones.append(Phone(browser, *arguments, **options))
        return phones[-1]

    yield open_page
    for phone in phones:
        phone.tab.close()
