"""What an app does whatever it is asked, and so is no answer to a step."""

import re

from swarm.browser.visit import Visit
from swarm.records.content import Message
from swarm.records.steps import Reply, Step
from swarm.records.urls import route_of, short_url


class Routine:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        # The routes that a page has posted to as it loaded. That is how it reads, also for a pager or a dialog.
        self._read_by_post: set[str] = set()
        # Red words that a page always has, as "3 overdue".
        self._standing: set[str] = set()

    async def learn_from(self, step: Step) -> None:
        if step.action.kind == "goto":
            self._read_by_post |= {route_of(reply.url) for reply in step.replies if _is_posted(reply)}
        red = {_wording(each.text) for each in self.left_out_of(step).page.messages if _is_news(each, step)} - {""}
        # A complaint is shown once, unless the address carries it.
        if red and _has_led_on(step) and (again := await self._visit.reader.served(step.page.url)):
            self._standing |= {words for words in red if words in _wording("".join(again.lines))}

    def left_out_of(self, step: Step) -> Step:
        said = tuple(each for each in step.page.messages if _wording(each.text) not in self._standing)
        step = step.but(page=step.page.but(messages=said)) if said != step.page.messages else step
        if step.action.kind != "goto" and step.action.ours != "read":
            return step
        reads = [reply for reply in step.replies if _is_posted(reply) and route_of(reply.url) in self._read_by_post]
        replies = (reply.but(changes_nothing=True) if reply in reads else reply for reply in step.replies)
        return step.but(replies=tuple(replies)) if reads else step


def _is_posted(reply: Reply) -> bool:
    return reply.wrote and reply.by_script and (reply.method, reply.status) == ("POST", 200)


def _is_news(message: Message, step: Step) -> bool:
    return message.tone == "bad" and message not in step.before.messages


def _has_led_on(step: Step) -> bool:
    """From a save or a delete, by a redirect, to a plain address."""
    loaded, acts = step.loaded, step.action.ours in ("save", "delete")
    is_redirected = loaded and loaded.method == "GET" and any(300 < reply.status < 304 for reply in step.replies)
    return bool(acts and is_redirected) and step.page.status == 200 and "?" not in short_url(step.page.url)


def _wording(text: str) -> str:
    """Its figures may change."""
    return re.sub(r"[\W\d]", "", text).casefold()
