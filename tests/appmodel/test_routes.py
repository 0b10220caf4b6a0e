"""Pages of one shape share a template, and pages of another shape do not."""

from hypothesis import given
from hypothesis import strategies as st

from swarm.appmodel.routes import Routes, Translations, is_a_view_of

APP = "http://app.test"
WORDS = st.lists(st.text("ghijklö", min_size=3, max_size=9), min_size=3, max_size=8, unique=True)
NUMBERS = st.integers(1, 10**6)


def seen(pages, rng):
    routes = Routes()
    for address, shape in rng.sample(sorted(pages.items()), len(pages)):
        routes.see(APP + address, shape)
    return routes


@given(WORDS, st.sampled_from(["/blog/{}", "/blog/{}/edit", "/#/blog/{}"]), st.randoms())
def test_word_slugs_of_one_shape_are_one_route(slugs, place, rng):
    routes = seen({place.format(slug): "post" for slug in slugs}, rng)
    assert routes.templates() == (place.format(":id"),)
    assert routes.is_more_of_the_same(APP + place.format("unseen"))


@given(WORDS, st.randoms())
def test_words_that_lead_to_pages_of_other_shapes_stay_apart(words, rng):
    routes = seen({f"/admin/{word}": word for word in words}, rng)
    assert set(routes.templates()) == {f"/admin/{word}" for word in words}
    assert not routes.is_more_of_the_same(f"{APP}/admin/unseen")


@given(WORDS, st.lists(NUMBERS, min_size=1, max_size=3), st.randoms())
def test_a_parameter_that_chooses_the_page_is_part_of_the_route_and_an_id_is_not(words, ids, rng):
    routes = seen({f"/?controller={word}&id={number}": word for word in words for number in ids}, rng)
    assert routes.router_keys == {"controller"}
    assert set(routes.templates()) == {f"/?controller={word}" for word in words}
    assert Routes(routes.router_keys).template(f"{APP}/?id=0&controller=other") == "/?controller=other"


@given(WORDS, NUMBERS, st.randoms())
def test_a_sort_and_a_pager_are_views_of_one_route(words, number, rng):
    addresses = [f"/books?sort={word}&page={number}" for word in words]
    assert seen(dict.fromkeys(addresses, "list"), rng).templates() == ("/books",)
    assert is_a_view_of(APP + addresses[0], f"{APP}/books?page=1")
    assert not is_a_view_of(APP + addresses[0], APP + addresses[1])


def test_a_page_in_a_language_that_the_lexicon_lacks_is_a_translation_too():
    translations = Translations()
    urls = [f"http://app.test/{first}/tasks/" for first in ("en", "bg", "el-gr", "my", "crm")]
    assert list(map(translations.has, urls)) == [False, True, True, False, False]


@given(WORDS, st.randoms())
def test_a_search_that_changes_the_shape_of_its_page_chooses_no_page(words, rng):
    assert seen({f"/birds?_search={word}": word for word in words}, rng).router_keys == set()
