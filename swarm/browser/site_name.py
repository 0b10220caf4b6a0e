"""Keeps a tracer in the site's own name from making every record look like one of ours."""

from swarm.records.steps import Page
from swarm.records.text import MARK
from swarm.records.urls import record_in


class SiteName:
    """An experiment on the settings puts one there for a while, and some apps take theirs from a new record."""

    def __init__(self) -> None:
        self._marks: set[str] = set()

    def left_out_of(self, page: Page) -> Page:
        marks = set(MARK.findall(f"{page.title} {page.subject}"))
        if not record_in(page.url):
            self._marks |= {mark for mark in marks if mark not in page.url}
            return page
        title, subject = page.title, page.subject
        for mark in marks & self._marks:
            title, subject = title.replace(mark, ""), subject.replace(mark, "")
        return page.model_copy(update={"title": title, "subject": subject}) if marks & self._marks else page
