"""What a persona puts into a form."""

import random

import pytest

from swarm.explore.forms import Filling
from tests.support.driving import driving
from tests.support.markup import form, line


@pytest.mark.parametrize(
    ("path", "more", "filled"),
    [
        ("/shops/new", 0, {"tagline", "proxy", "greeting"}),
        ("/settings", 0, {"tagline", "greeting"}),
        ("/settings", 12, {"tagline"}),
    ],
)
async def test_settings_that_could_stop_the_app_are_left_as_they_are(browser, serve, path, more, filled):
    keys = ["tagline", "proxy", "greeting", *(f"limit{number}" for number in range(more))]
    async with driving(browser, serve({"*": form(*map(line, keys))}).url + path) as driver:
        page = driver.visit.page
        fields = [control for control in page.controls if control.is_field]
        filling = Filling(page, fields, driver.walker.guard, random.Random(1), odd=None)
        assert {field.field for field in fields if filling.entry(field)} == filled
