"""Stand-ins for GitHub and GitLab, written from their documentation. They keep issues in memory."""

import datetime
import json
import re
from urllib.parse import parse_qsl, urlencode

from tests.support.site import Answer

_PAGE = 2
_RENAMED, _ELSEWHERE = "/repositories/renamed/", "/repos/acme/elsewhere/"


class StandIn:
    def __init__(self, serve, kind):
        self.kind, self.issues, self.comments, self.labels = kind, [], {}, []
        # Called with the request and its true answer, after it has taken effect.
        self.trouble = lambda request, answer: answer
        self.is_renamed = False
        self.site = serve({"*": self._answer})
        self.settings = {"tracker": kind, "url": self.site.url, "repo": "acme/shop", "token_env": "TOKEN"}

    def add(self, body, **more):
        number = len(self.issues) + 1
        self.issues.append(
            {"number": number, "body": body, "state": "open", "closed_at": None, "updated_at": _now()} | more
        )
        self.comments[number] = []
        return self.issues[-1]

    def set_state(self, issue, state, reason="completed"):
        is_closed = state == "closed"
        issue.update(state=state, closed_at=_now() if is_closed else None, updated_at=_now())
        issue.update(state_reason=reason if is_closed else "reopened")

    def _answer(self, handler):
        path, _, query = handler.path.partition("?")
        root = "/repos/acme/shop/" if self.kind == "github" else "/api/v4/projects/acme%2Fshop/"
        if self.is_renamed and path.startswith(root):
            location = self.site.url + handler.path.replace(root, _RENAMED)
            return Answer("{}", 301 if handler.command == "GET" else 307, {"Location": location})
        is_elsewhere, path = path.startswith(_ELSEWHERE), re.sub(f"{_RENAMED}|{_ELSEWHERE}", root, path)
        token = handler.headers["Authorization" if self.kind == "github" else "PRIVATE-TOKEN"]
        if not path.startswith(root) or token not in ("Bearer t0ken-value", "t0ken-value"):
            return Answer("{}", 404)
        request = f"{handler.command} {re.sub('notes$', 'comments', path.removeprefix(root))}"
        issue = self.issues[int(found[0]) - 1] if (found := re.search(r"\d+", request)) else {}
        if issue.get("transferred") and not is_elsewhere:
            moved = Answer("{}", 301, {"Location": self._shown(issue)["url"]})
            return moved if request == f"GET issues/{issue['number']}" else Answer("{}", 404)
        if issue.get("locked") and handler.command == "POST":
            return Answer('{"message": "Unable to create comment because issue is locked."}', 403)
        content, headers = self._carry_out(request, json.loads(handler.arrival.body or "{}")), {}
        if since := dict(parse_qsl(query)).get("since" if self.kind == "github" else "updated_after"):
            content = [item for item in content if item["updated_at"] >= since]
        if isinstance(content, list):
            start = int(dict(parse_qsl(query)).get("page", 1)) - 1
            if content[(start + 1) * _PAGE :]:
                headers["Link"] = (
                    f'<{self.site.url}{path}?{urlencode(dict(parse_qsl(query), page=start + 2))}>; rel="next"'
                )
            content = content[start * _PAGE :][:_PAGE]
        answer = self.trouble(request, Answer(json.dumps(content), headers=headers))
        return answer(handler) if callable(answer) else answer

    def _carry_out(self, request, body):
        number = int(found[0]) if (found := re.search(r"\d+", request)) else 0
        match re.sub(r"\d+", "N", request):
            case "GET labels":
                return self.labels
            case "POST labels":
                self.labels.append(body)
                return body
            case "GET issues":
                return [self._shown(issue) for issue in self.issues if not issue.get("transferred")]
            case "GET issues/N":
                return self._shown(self.issues[number - 1])
            case "POST issues":
                return self._shown(
                    self.add(body["body" if self.kind == "github" else "description"], title=body["title"])
                )
            case "GET issues/N/comments":
                return self.comments[number]
            case "POST issues/N/comments":
                self.comments[number].append(body | {"created_at": _now()})
                return body
        closes = body["state"] == "closed" if self.kind == "github" else body["state_event"] == "close"
        self.set_state(self.issues[number - 1], "closed" if closes else "open")
        return self._shown(self.issues[number - 1])

    def _shown(self, issue):
        number, url = issue["number"], f"{self.site.url}/issues/{issue['number']}"
        if self.kind == "github":
            address = f"{self.site.url}{_ELSEWHERE if issue.get('transferred') else '/repos/acme/shop/'}issues/{number}"
            return issue | {"url": address, "html_url": url, "comments": len(self.comments[number])}
        return {
            "iid": number,
            "web_url": url,
            "description": issue["body"],
            "state": issue["state"].replace("open", "opened"),
            "closed_at": issue["closed_at"],
            "updated_at": issue["updated_at"],
            "labels": issue.get("labels", []),
            "discussion_locked": issue.get("locked"),
            "_links": {"closed_as_duplicate_of": url if issue.get("state_reason") == "duplicate" else None},
            "user_notes_count": len(self.comments[number]),
        }


def _now():
    return datetime.datetime.now(datetime.UTC).isoformat()
