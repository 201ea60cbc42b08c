"""From an invite to a finished post-battle, with the signal gone at the table."""

from contextlib import closing

from django.urls import reverse
from selenium.common import ElementClickInterceptedException, NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from exploration.models import Tally
from tests.system.browser.chromium import PATIENCE
from tests.system.browser.test_evening import sheet_of
from tests.system.browser.thumb import PASSWORD
from tests.system.browser.wifi import Wifi

KEPT = """caches.match("/offline/pages/").then((list) => list?.text())
    .then((list) => arguments[0](Boolean(list?.includes(location.pathname))))"""
PASSING = (ElementClickInterceptedException, NoSuchElementException, StaleElementReferenceException)


class Finger:
    def __init__(self, driver):
        self.driver, self.until = driver, WebDriverWait(driver, PATIENCE, 0.1, PASSING).until

    def find(self, path):
        return self.until(lambda driver: next(filter(lambda each: each.is_displayed(), self.all(path)), None))

    def all(self, path):
        return self.driver.find_elements(By.XPATH, path)

    def sees(self, words):
        self.until(lambda driver: words in driver.find_element(By.TAG_NAME, "body").text)

    def tap(self, path):
        self.until(lambda driver: not any(each.is_displayed() for each in self.all("//*[contains(@class, 'shield')]")))
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", self.find(path))
        self.until(lambda driver: self.find(path).click() or True)

    def press(self, words):
        self.driver.execute_script("document.querySelector('main').dataset.old = ''")
        self.tap(f"//*[self::a or self::button][contains(normalize-space(), '{words}')]")
        self.find("//main[not(@data-old)]")
        self.until(lambda driver: driver.execute_script("return document.readyState") == "complete")

    def throw(self, *faces):
        for row, face in enumerate(faces, 1):
            self.tap(f"(//*[contains(@class, 'faces')])[{row}]//label[input[@value='{face}']]")
        self.press("Use these dice")


def test_an_evening(browser, night, live_server):
    with closing(Wifi(live_server.thread.port)) as wifi:
        cat = Finger(browser)
        browser.get(wifi.url + reverse("join", args=[night.campaign.invites.get().token]))
        cat.find("//input[@name='username']").send_keys("cat")
        cat.find("//input[@type='password']").send_keys(PASSWORD)
        cat.press("Join")
        cat.find("//input[@name='name']").send_keys("The Cats")
        cat.tap("//label[input[@value='reikland']]")
        for words in ("Ready-made", "Muster", "Muster the warband", "Log a battle", "The Cult"):
            cat.press(words)
        before = sheet_of("The Cats")
        champion = before.heroes[1]
        cat.until(lambda driver: driver.execute_async_script(KEPT))

        wifi.down()
        cat.tap(f"//label[input[@name='down:{champion.id}:1']]")
        cat.sees("1 waiting")
        browser.execute_script("location.reload()")  # WebDriver's own reload can go past the service worker
        cat.sees("No signal. This copy is from")
        cat.tap("//label[input[@value='won']]")
        cat.sees("2 waiting")
        assert not Tally.objects.get().marks
        wifi.up()
        cat.until(lambda driver: f"down:{champion.id}:1" in Tally.objects.get().marks)
        cat.sees("Saved")

        cat.press("Start the post-battle")
        cat.throw(2, 2)
        cat.throw(3, 3, 3, 4, 6)
        cat.press("Stay for supper")
        cat.press("Sell 3")
        cat.sees("All done")

    # A total of 19 finds 4. Well fed, they sell as a warband of 7 to 9: 65 gold for 3.
    after = sheet_of("The Cats").roster
    assert after.purse == {"gold": before.roster.purse["gold"] + 65, "treasure": 1}
    assert [effect.name for effect in after.effects] == ["Leg wound"]
