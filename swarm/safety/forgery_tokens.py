"""A link that needs a token against forgery changes something, though it is a plain GET."""

from swarm.lexicon import is_word_for
from swarm.records.content import Served
from swarm.records.steps import Page
from swarm.records.urls import guards_against_forgery, host_of

# Some apps put the token on the links to these too.
_LOOKS = ("view", "edit", "browse", "settings")


def acts_by_its_token(url: str, name: str, page: Page | Served) -> bool:
    """`name` is that of the link or button which asks for `url`."""
    only_looks = any(is_word_for(concept, name) for concept in _LOOKS)
    return guards_against_forgery(url) and not (only_looks or _has_one_everywhere(page))


def _has_one_everywhere(page: Page | Served) -> bool:
    if not guards_against_forgery(page.url):
        return False
    own = {link.href.partition("#")[0] for link in page.links if host_of(link.href) == host_of(page.url)}
    return 4 * sum(map(guards_against_forgery, own)) >= 3 * len(own)
