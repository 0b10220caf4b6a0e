"""Checking that a browser starts, and installing one."""

import asyncio
import os
import shutil
import subprocess
import sys

from playwright.async_api import async_playwright

from swarm.browser.launch import launch


def describe_browser(setting: str | None) -> str:
    """Starts the browser that a run would use. Raises CouldNotAudit when there is none."""

    async def started() -> str:
        async with async_playwright() as playwright:
            browser, source = await launch(playwright, setting)
            await browser.close()
            return f"Chromium {browser.version} ({source})"

    return asyncio.run(started())


def install_browser() -> None:
    """Debian's package where there is one, since it needs only the package mirror; else Playwright's."""
    has_apt = False
    if shutil.which("apt-get") and (os.geteuid() == 0 or shutil.which("sudo")):
        apt = ["sudo"] * (os.geteuid() != 0) + ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        has_apt = subprocess.run([*apt, "update"], check=False).returncode == 0
        packages = ["chromium-headless-shell", "fonts-liberation"]
        if subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], check=False).returncode == 0:
            return
    # Playwright installs the system's libraries with apt as root, and gives up on the browser too if it cannot.
    libraries = ["--with-deps"] * has_apt
    subprocess.run([sys.executable, "-m", "playwright", "install", *libraries, "--only-shell", "chromium"], check=False)
