"""The guard alone: nothing here is sent anywhere."""

import pytest

from paperfleet.alerts.endpoints import check_push_service, is_allowed
from paperfleet.errors import PaperfleetError

NAMED = [check_push_service("http://127.0.0.1:9000/any"), check_push_service("https://P.example")]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a1:APA-b_c",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA==",
        "https://web.push.apple.com:443/QGuQ",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%3d",
        "http://127.0.0.1:9000/device",
        "https://p.example:443/device",
    ],
)
def test_allowed(endpoint):
    assert is_allowed(endpoint, NAMED)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org/.push.apple.com",
        "https://example.org#.push.apple.com",
        f"https://{'a' * 64}.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapiſ.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://fcm.googleapis.com/a\n",
        "http://127.0.0.1:9001/device",
        "http://127.0.0.1:90000/device",
        "https://127.0.0.1:9000/device",
        "http://localhost:9000/device",
        "https://sub.p.example/device",
    ],
)
def test_refused(endpoint):
    assert not is_allowed(endpoint, NAMED)


@pytest.mark.parametrize("url", ["push.example", "http://push.example", "http://127.0.0.1.example"])
def test_a_named_service_has_https_or_is_on_loopback(url):
    with pytest.raises(PaperfleetError, match="--push-service takes"):
        check_push_service(url)
