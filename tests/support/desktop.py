"""Chromium as a desktop app: one window of its own, and a debugging port on loopback."""

import contextlib
import os
import shutil
import signal
import subprocess
import time

import httpx


class DesktopApp:
    def __init__(self, process, address):
        self.process, self.address = process, address

    def windows(self):
        targets = httpx.get(f"{self.address}/json/list", trust_env=False).json()
        return [target["url"] for target in targets if target["type"] == "page"]


@contextlib.contextmanager
def desktop_app(playwright, url, profile):
    binary = os.environ.get("SWARM_BROWSER") or shutil.which("chromium-headless-shell")
    binary = binary or shutil.which("chromium") or playwright.chromium.executable_path
    # The headless shell has no --app, and no browser window to leave out either.
    window = [url] if "headless-shell" in binary else ["--headless", f"--app={url}"]
    flags = ["--no-sandbox", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    command = [binary, *flags, "--remote-debugging-port=0", f"--user-data-dir={profile}", *window]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
    try:
        port = profile / "DevToolsActivePort"
        while not (port.exists() and "\n" in port.read_text()):
            assert process.poll() is None, "the app did not start"
            time.sleep(0.05)
        app = DesktopApp(process, f"http://127.0.0.1:{port.read_text().split()[0]}")
        while url not in app.windows():
            time.sleep(0.05)
        yield app
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
