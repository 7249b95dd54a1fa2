"""The page, through a proxy that stalls and drops."""

from urllib.parse import urlsplit

from page import LIVE
from proxy import proxy_to
from webdriver import eventually


def open_through(page, proxy):
    page.open(page.url.replace(f":{proxy.target}/", f":{proxy.port}/"))
    page.settle()


def check_dropped_answers_lose_and_repeat_nothing(page):
    with proxy_to(urlsplit(page.start(LIVE / "panel.cl", "--frame=1")).port) as proxy:
        open_through(page, proxy)
        proxy.cuts_every = 7
        page.keys("." * 20)
        page.enter("gain", "0.2")
        page.await_colour((5, 5), [51, 26, 0])
        page.settle()
        assert page.colour((60, 5)) == [0, 0, 21]
        assert proxy.cuts[True] > 0 and proxy.cuts[False] > 0


def check_stall_is_told_and_outlived(page):
    with proxy_to(urlsplit(page.start(LIVE / "panel.cl", "--frame=1")).port) as proxy:
        open_through(page, proxy)
        proxy.is_stalled = True
        page.keys("...")
        page.enter("gain", "0.2")
        assert page.is_shown("#behind")
        page.await_status("silent")
        assert page.preset()["gain"] == 0.2
        proxy.is_stalled = False
        page.await_colour((5, 5), [51, 26, 0])
        page.settle()
        assert page.colour((60, 5)) == [0, 0, 4]
        eventually(lambda: page.is_shown("#problem"), False)
