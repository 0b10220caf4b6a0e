"""Telling the app under a path from another one on the same host."""

from swarm.records.steps import Page
from swarm.records.urls import area_of, host_of


class Neighbours:
    """An area, the first segment of a path, is the app's if the app links to it, or it links to the app."""

    def __init__(self) -> None:
        self._host = ""
        self._areas: set[str] = set()

    def start_at(self, url: str, home: Page) -> None:
        if area_of(url) and area_of(url) == area_of(home.url):
            self._host = host_of(url)
            self._areas.add(area_of(url))
            self.note(home)

    def note(self, page: Page) -> None:
        # The host's front page lists every app, so its links say nothing.
        if self._host == host_of(page.url) and area_of(page.url) and not self.is_another_app(page):
            self._areas |= {area_of(page.url), *self._linked(page)}

    def note_arrival(self, url: str) -> None:
        """The app has led there by itself, with a button or a redirect, or as another actor has seen."""
        if self._host == host_of(url) and area_of(url):
            self._areas.add(area_of(url))

    def knows(self, url: str) -> bool:
        return area_of(url) in self._areas

    def is_another_app(self, page: Page) -> bool:
        area = area_of(page.url)
        if self._host != host_of(page.url) or not area or area in self._areas:
            return False
        return not self._areas & self._linked(page)

    def _linked(self, page: Page) -> set[str]:
        hrefs = {control.href for control in page.controls} | {link.href for link in page.links}
        return {area_of(href) for href in hrefs if host_of(href) == self._host} - {""}
