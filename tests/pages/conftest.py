import pytest

from tests.pages.browsers import BROWSERS, open_browser
from tests.pages.sites import Published, SitePlayer, build_once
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


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    return build_once(tmp_path_factory.getbasetemp())


@pytest.fixture
def published(built_site):
    with Published(built_site) as published:
        yield published


@pytest.fixture
def player(browser, published):
    """Someone with an upright phone, who has yet to open the site."""
    tab = browser.new_tab(size=(390, 844), touch=True, reduced_motion=True)
    yield SitePlayer(tab, published)
    tab.close()
