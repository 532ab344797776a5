import pytest

from tests.pages.browsers import BROWSERS, open_browser
from tests.pages.visiting import Visits


@pytest.fixture(scope="session", params=BROWSERS)
def browser(request):
    with open_browser(request.param) as opened:
        yield opened


@pytest.fixture
def visits(browser):
    visits = Visits(browser)
    yield visits
    visits.close()
