import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.records.urls import route_of, typed_url


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" localhost:3000 ", "http://localhost:3000/"),
        ("127.0.0.1/admin", "http://127.0.0.1/admin"),
        ("[::1]:8000", "http://[::1]:8000/"),
        ("Staging.Shop.test/A?b#c", "https://staging.shop.test/A?b#c"),
        ("HTTPS://shop.test:443", "https://shop.test/"),
        ("bücher.test", "https://xn--bcher-kva.test/"),
        ("localhost:3000/in?next=http://localhost:3000/", "http://localhost:3000/in?next=http://localhost:3000/"),
    ],
)
def test_urls_as_people_type_them(typed, meant):
    assert typed_url(typed) == meant


@pytest.mark.parametrize(
    "typed", ["", "ftp://a.test", "http://", "a b", "a.test:99999", "http://ann:pw@a.test", "http://["]
)
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(ValueError):
        typed_url(typed)


@pytest.mark.parametrize(
    ("path", "route"),
    [
        ("/api/v2/oauth2/settings?tab=1#top", "/api/v2/oauth2/settings"),
        ("/posts/12-hello/photo_3.png", "/posts/:id/:id.png"),
        ("/stock/south,None", "/stock/:id"),
        ("/org/swmabcdefgh", "/org/:id"),
        ("/#/orders/7?x=1", "/#/orders/:id"),
        ("/#/", "/"),
    ],
)
def test_route_templates(path, route):
    assert route_of(f"http://app.test{path}") == route


@given(
    record=st.integers(0) | st.integers(0, 2**128 - 1).map(lambda n: uuid.UUID(int=n, version=4)),
    port=st.integers(1, 65535),
)
def test_a_route_holds_no_id_and_no_port(record, port):
    assert route_of(f"http://app.test:{port}/orders/{record}/edit") == "/orders/:id/edit"
