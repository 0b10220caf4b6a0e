"""Finding and starting Chromium, and shaping a context for a device."""

import shutil
from typing import Any

from playwright.async_api import Browser, Error, Playwright

from swarm.records.base import CouldNotAudit
from swarm.records.persona import Conditions
from swarm.records.text import one_line

# The headless shell comes first: it makes a context in a third of the time.
_ON_PATH = (
    "chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser",
    "google-chrome", "google-chrome-stable",
)  # fmt: skip
_FLAGS = (
    # Nothing may leave except through the gate, which resolves names itself.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
    # A page lives too short for the best compiler to pay for itself. The quick one does, in a single-page app.
    "--js-flags=--no-turbofan --single-threaded-gc",
    # A new frame and compositor for every document cost a quarter of a page load. The first feature is Playwright's,
    # whose own list this replaces.
    "--enable-features=CDPScreenshotNewSurface,RenderDocument:level/crashed-frame",
)


async def launch(playwright: Playwright, setting: str | None, spki: str = "") -> tuple[Browser, str]:
    """A running browser and where it came from: the setting, else Playwright's own, else PATH."""
    if setting and not shutil.which(setting):
        raise CouldNotAudit(
            f"The browser {setting} is not an executable file. Correct the `browser` setting or SWARM_BROWSER."
        )
    candidates = [shutil.which(setting)] if setting else [None, *filter(None, map(shutil.which, _ON_PATH))]
    problem = "No Chromium was found"
    for path in candidates:
        try:
            browser = await playwright.chromium.launch(
                executable_path=path,
                args=[*_FLAGS, f"--ignore-certificate-errors-spki-list={spki}"],
                handle_sigint=False,
            )
        except Error as error:
            if "Executable doesn't exist" not in error.message:
                problem = f"{path or 'Chromium'} does not start ({one_line(error.message.splitlines()[0], 160)})"
        else:
            return browser, path or "Playwright's own"
    raise CouldNotAudit(f"{problem}. Run `swarm doctor --install`, or set SWARM_BROWSER to a Chromium.")


async def launch_window(playwright: Playwright, setting: str | None) -> Browser:
    """A Chromium for a person to use. No gate stands before it: a sign-on may lead to any host."""
    windowed = [name for name in (*filter(None, [setting]), *_ON_PATH) if "headless" not in name]
    problem = "No Chromium with a window was found"
    for path in [*filter(None, map(shutil.which, windowed)), None]:
        try:
            return await playwright.chromium.launch(executable_path=path, headless=False)
        except Error as error:
            if "Executable doesn't exist" not in error.message:
                problem = f"{path or 'Chromium'} does not open a window"
    raise CouldNotAudit(
        f"{problem}. Run this on a machine with a display and Chrome or Chromium, and copy the file that it saves."
    )


def context_options(playwright: Playwright, conditions: Conditions) -> dict[str, Any]:
    device = conditions.device
    return {
        "viewport": {"width": device.width, "height": device.height},
        "device_scale_factor": device.scale,
        "has_touch": device.touch,
        "is_mobile": device.touch,
        "user_agent": playwright.devices[device.agent]["user_agent"] if device.agent else None,
        "reduced_motion": "reduce" if conditions.reduced_motion else "no-preference",
        "locale": conditions.locale,
        "timezone_id": conditions.timezone or None,
        "accept_downloads": False,
    }
