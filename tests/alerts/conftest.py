from contextlib import closing

import pytest

from tests.support.push import PushService


@pytest.fixture
def push():
    with closing(PushService()) as service:
        yield service
