"""Routes of a tiny app with a login."""

from urllib.parse import parse_qsl

from tests.support.site import Answer, page, redirect

PASSWORD = "s3cret-Marker/+9"
ENVIRON = {"ANN_PASSWORD": PASSWORD}
LOGIN = {"url": "/login", "accounts": [{"username": "ann", "password_env": "ANN_PASSWORD"}]}
TWO_ACCOUNTS = {
    "url": "/login",
    "accounts": [{"username": name, "password_env": f"{name.upper()}_PASSWORD"} for name in ("ann", "bob")],
}
FORM = """<h1>Sign in</h1><form method="post" action="/login"><label>User <input name="user"></label>
<label>Password <input type="password" name="password"></label><button>Sign in</button></form>"""


def members_only(routes, sessions=None, form=FORM, rejection=None):
    sessions = set() if sessions is None else sessions

    def log_in(handler):
        if dict(parse_qsl(handler.arrival.body.decode())) != {"user": "ann", "password": PASSWORD}:
            return rejection or Answer(page(f"<p>Try again.</p>{form}"))
        sessions.add(session := f"sid={len(handler.server.arrivals)}")
        return redirect("/", **{"Set-Cookie": session})

    def guarded(answer):
        def check(handler):
            if handler.headers.get("Cookie") not in sessions:
                return redirect("/login")
            return answer(handler) if callable(answer) else answer

        return check

    return {"GET /login": form, "POST /login": log_in} | {path: guarded(answer) for path, answer in routes.items()}
