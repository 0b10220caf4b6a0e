"""A tiny app with many kinds of login. `Office.kind` says which; the reports are what a login leads to."""

import json
import secrets
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl, urlsplit

import pyotp

from tests.support.members import PASSWORD
from tests.support.site import Answer, page, redirect

# Its codes last two seconds, so that no test waits long for the next.
TOTP_KEY = "otpauth://totp/office?secret=JBSWY3DPEHPK3PXPJBSWY3DP&period=2"
USER = '<label>Username <input name="user" required></label>'
SECRET = '<label>Password <input name="password" type="password" required></label>'
INSIDE = '<h1>Office</h1><a href="/reports">Reports</a>'
_TOKEN_APP = """<div id="view"></div><script>fetch('/api', {headers: {'X-Token': sessionStorage.token}})
.then(answer => answer.text()).then(text => view.innerHTML = text)</script>"""


def form(action, fields, button="Sign in"):
    return f'<form method="post" action="{action}">{fields}<button>{button}</button></form>'


_BOTH = form("/login", USER + SECRET)
_FIRST_SCREENS = {
    "dialog": f"""<h1>Welcome</h1>{form("/news", '<input type="email" aria-label="Email">', "Subscribe")}
        <button onclick="box.showModal()">Sign in</button><dialog id="box">{_BOTH}</dialog>""",
    "provider": '<h1>Kirjaudu</h1><a href="/help">Ohje</a> <a href="PROVIDER/provider">Yrityksen tunnuksella</a>',
    "two screens": form("/who", '<label>Tunnus <input name="t"></label>', "Seuraava"),
    "fields": form(
        "/login",
        f"""{USER}<label>Company * <input name="company" required></label>{SECRET}
        <label>Site <select name="site"><option value="">Choose<option>Oslo</select></label>""",
    ),
    "odd": f"""<button onclick="staff.hidden = false">Staff only</button><a href="/help">Guests</a>
        <div id="staff" hidden>{form("/login", USER + SECRET, "Open the door")}</div>""",
}
_CODE_SCREENS = {
    "code": form("/verify", '<input name="code" aria-label="Digits" autocomplete="one-time-code">', "Verify"),
    "digits": form("/verify", '<input name="code" maxlength="1" aria-label="Numero">' * 6, "Vahvista"),
}


class Office:
    def __init__(self, kind):
        self.kind, self.provider, self.url = kind, "", ""
        self.sessions, self.refresh_tokens, self.codes = set(), {"first-refresh-token-0001"}, []
        self.routes = {"*": self._show, "POST /login": self._log_in, "POST /verify": self._verify}
        self.routes |= {"POST /who": self._ask_for_password, "/api": self._api, "/favicon.ico": ""}

    def _new(self, pool):
        pool.add(token := secrets.token_hex(12))
        return token

    def _let_in(self):
        return redirect("/", **{"Set-Cookie": f"sid={self._new(self.sessions)}; Path=/; HttpOnly"})

    def _ask_for_password(self, handler):
        if handler.arrival.body != b"t=ann":
            return f'<p role="alert">Tuntematon</p>{_FIRST_SCREENS["two screens"]}'
        return form("/login", f'<input type="hidden" name="user" value="ann">{SECRET}', "Valmis")

    def _log_in(self, handler):
        further = {"company": "north", "site": "Oslo"} if self.kind == "fields" else {}
        if dict(parse_qsl(handler.arrival.body.decode())) != {"user": "ann", "password": PASSWORD, **further}:
            return Answer(page("No."), 401)
        if self.kind == "provider":
            return redirect(f"{self.url}/callback")
        return _CODE_SCREENS.get(self.kind) or self._let_in()

    def _verify(self, handler):
        code = "".join(digits for _, digits in parse_qsl(handler.arrival.body.decode()))
        is_right = pyotp.parse_uri(TOTP_KEY).verify(code, valid_window=15) and code not in self.codes
        self.codes.append(code)
        return self._let_in() if is_right else _CODE_SCREENS[self.kind]

    def _api(self, handler):
        return INSIDE if handler.headers["X-Token"] in self.sessions else Answer(page(_BOTH), 401)

    def _show(self, handler):
        path, cookies = urlsplit(handler.path).path, SimpleCookie(handler.headers.get("Cookie", ""))
        sid, refresh = (cookies[name].value if name in cookies else "" for name in ("sid", "refresh"))
        if self.kind == "tab storage":
            return _TOKEN_APP
        if path in ("/provider", "/callback"):
            return _BOTH if path == "/provider" else self._let_in()
        if refresh in self.refresh_tokens and sid not in self.sessions:
            return self._refresh(handler, refresh)
        if sid in self.sessions:
            already = "<h1>Sign in</h1><p>Ann is signed in.</p><button onclick=\"location = '/'\">Continue</button>"
            return {"/login": already, "/reports": Answer(page("<h1>Reports</h1>"), 500)}.get(path, INSIDE)
        if path != "/login":
            return redirect("/login")
        return _FIRST_SCREENS.get(self.kind, _BOTH).replace("PROVIDER", self.provider)

    def _refresh(self, handler, spent):
        self.refresh_tokens.remove(spent)
        cookies = {"Set-Cookie": f"refresh={self._new(self.refresh_tokens)}; Path=/; HttpOnly"}
        if self.kind != "refresh on every page":
            cookies["set-cookie"] = f"sid={self._new(self.sessions)}; Path=/; HttpOnly"
        return Answer(page(INSIDE), headers=cookies)


def saved(folder, cookies=(), origins=()):
    cookies = [{"domain": "127.0.0.1", "path": "/", "httpOnly": True} | each for each in cookies]
    (path := folder / "state.json").write_text(json.dumps({"cookies": cookies, "origins": list(origins)}))
    return {"storage_state": path}
