"""The page in a stock Firefox, which gives each local file a storage of its own."""

import pytest

from tests.review.drafts import LOGO, glyph, groups_of, merged, run, two_screens
from tests.review.pages import library, program
from uilm.output import read_result

PATIENCE = 30  # seconds


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads):
    webdriver = library("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    for argument in ("--headless", "--width=1280", "--height=800"):
        options.add_argument(argument)
    options.set_preference("security.fileuri.strict_origin_policy", True)  # as users have it; WebDriver turns it off
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


class Tab:
    def __init__(self, driver, path):
        driver.switch_to.new_window("tab")
        self.driver, self.handle = driver, driver.current_window_handle
        driver.get(path.as_uri())
        self.shows("#reviewed", "reviewed")

    def find(self, selector):
        self.driver.switch_to.window(self.handle)
        return self.driver.find_element("css selector", selector)

    def act(self):
        self.driver.switch_to.window(self.handle)
        return library("selenium.webdriver").ActionChains(self.driver, duration=0)

    def type(self, keys):
        self.act().send_keys(keys).perform()

    def wait_for(self, condition):
        return library("selenium.webdriver.support.wait").WebDriverWait(self.driver, PATIENCE, 0.1).until(condition)

    def shows(self, selector, text):
        self.wait_for(lambda _: text in self.find(selector).text)

    def reload(self):
        self.driver.switch_to.window(self.handle)
        self.driver.refresh()
        self.shows("#reviewed", "reviewed")

    def save(self, downloads):
        path = downloads / "app.reviewed.json"
        path.unlink(missing_ok=True)
        self.type("s")
        self.wait_for(lambda _: path.exists() and path.read_bytes().endswith(b"\n}\n"))
        return path


@pytest.fixture
def tab(firefox, draft):
    return Tab(firefox, draft.parent / "out/app.html")


def test_a_typed_name_and_the_history_outlast_a_reload(tab):
    tab.act().double_click(tab.find("#reject")).perform()
    tab.type("anbrand")
    tab.reload()
    tab.shows("#reviewed", "2 of 3")
    tab.shows("#list", "brand")
    tab.type("uu")
    tab.shows("#reviewed", "1 of 3")
    assert "brand" not in tab.find("#list").text
    tab.reload()
    tab.type("yy")
    tab.shows("#list", "brand")


def test_two_tabs_keep_each_others_decisions(tab, firefox, draft, downloads):
    other = Tab(firefox, draft.parent / "out/app.html")
    tab.type("r")
    other.shows("#reviewed", "1 of 3")
    other.type("ja")
    tab.shows("#reviewed", "2 of 3")
    result = read_result(tab.save(downloads))
    assert [entry.name for entry in result.components if entry.accepted] == ["bell"]
    assert sum(entry.status == "rejected" for entry in result.declined) == 2


def test_decisions_outlast_a_revision_and_are_loaded_into_another_file(tab, firefox, draft, downloads):
    tab.type("ra")
    revision = two_screens("Welcome", glyph("moon", 20, 560, "#aa00aa"))
    merged(draft.parent, revision)
    tab.reload()
    tab.shows("#reviewed", "2 of 4")
    tab.shows("#new", "Only the 1 new")
    saved = tab.save(downloads)
    merged(draft.parent, revision, "later.sketch")
    later = Tab(firefox, draft.parent / "out/later.html")
    later.find("#file").send_keys(str(saved))
    later.shows("#reviewed", "2 of 4")


def test_layers_are_dragged_over_grouped_pictured_and_applied(tab, draft, downloads):
    tab.type("rr")
    screen = tab.find("#screen")
    scale = screen.rect["width"] / 375
    start = round((10 - 187.5) * scale), round((190 - 333.5) * scale)  # from the screen's centre
    drag = tab.act().move_to_element_with_offset(screen, *start).click_and_hold()
    drag.move_by_offset(round(330 * scale), round(110 * scale)).release().perform()
    tab.type("g")
    centre = "return [...arguments[0].getContext('2d').getImageData(80, 160, 1, 1).data]"
    tab.wait_for(lambda driver: driver.execute_script(centre, tab.find("#alone")) == [0xDD, 0xDD, 0xDD, 255])
    assert run("apply", draft, tab.save(downloads), "-o", draft.parent / "applied").exit_code == 0
    assert groups_of(draft.parent / "applied/app.sketch") == [("Home", "#merge#art", ["left bar", "right bar"]), LOGO]
