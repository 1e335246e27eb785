import pytest
from hypothesis import HealthCheck, settings

from referee.service.library import open_library

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def library():
    with open_library() as opened:
        yield opened
