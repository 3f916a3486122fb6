import pytest

from app.device.browser.quirks import Browser

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/{} Safari/605"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"


@pytest.mark.parametrize(
    ("browser", "install_first", "may_dim"),
    [
        (Browser(IPHONE.format("17_5"), 5, False), True, False),
        (Browser(IPHONE.format("16_4"), 5, True), False, True),
        (Browser(IPHONE.format("18_3_1"), 5, True), False, True),
        (Browser(IPHONE.format("18_4"), 5, True), False, False),
        (Browser(MAC.format("17.5"), 5, False), True, False),  # an iPad
        (Browser(MAC.format("17.5"), 5, True), False, True),
        (Browser(MAC.format("26.0"), 5, True), False, False),
        (Browser(MAC.format("17.5"), 0, False), False, False),
        (Browser(ANDROID, 5), False, False),
        (Browser(ANDROID, 5, has_wake_lock=False), False, True),
    ],
)
def test_apples_devices_are_told_apart(browser, install_first, may_dim):
    assert (browser.install_first, browser.may_dim) == (install_first, may_dim)


def test_only_an_app_installed_on_an_iphone_or_ipad_offers_to_bring_from_safari():
    iphone, mac = IPHONE.format("17_5"), MAC.format("17.5")
    assert Browser(iphone, 5, True).apart_from_safari
    assert Browser(mac, 5, True).apart_from_safari
    others = (Browser(iphone, 5, False), Browser(mac, 0, True), Browser(ANDROID, 5))
    assert not any(each.apart_from_safari for each in others)
