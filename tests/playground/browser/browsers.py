"""Chromium and Firefox, headless, with no traffic of their own and no way to look up a name."""

import os
import shutil

from tests.runtimes.programs import give_up, require

try:
    from selenium import webdriver
except ImportError:
    webdriver = None

PLAIN_HOST = "school.test"  # the loopback, under a name that a browser does not treat as secure
CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--blink-settings=preferredColorScheme=0",
]
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.dns.localDomains": PLAIN_HOST,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "layout.css.prefers-color-scheme.content-override": 0,
}
# The last setting of each makes the system's theme dark.


def start(name):
    """A driver for "chromium" or "firefox"."""
    if webdriver is None:
        give_up('Selenium is missing: pip install -e ".[browser]"')
    return {"chromium": _chromium, "firefox": _firefox}[name]()


def _chromium():
    options = _options(webdriver.ChromeOptions(), "chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as which it starts only unsandboxed
    for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def _firefox():
    options = _options(webdriver.FirefoxOptions(), "firefox")
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def _options(options, browser):
    options.binary_location = _program(browser)
    options.enable_bidi = True  # for a viewport narrower than any window, and to hear of errors
    return options


def _program(name):
    """Given the paths of a browser and its driver, Selenium downloads neither."""
    require(name)
    return shutil.which(name)
