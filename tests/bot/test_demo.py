"""The demo in a real browser, at the size of a phone."""

import os
import re
import shutil
import signal
import subprocess
import sys

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from tests.load.process import CLEAN, COMMAND

CHROMIUM = os.environ.get("TEST_CHROMIUM") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process alone")


@pytest.fixture
def address(tmp_path):
    """The address of a running demo, which must leave nothing behind."""
    command = [COMMAND, "demo", "--no-browser", "--seed", "1"]
    environment = {**CLEAN, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/\S*", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert not list(tmp_path.iterdir())


@pytest.fixture
async def page(address):
    if not CHROMIUM:
        pytest.skip("There is no chromium on the PATH, and TEST_CHROMIUM is not set")
    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 390, "height": 760})
        await page.goto(address)
        await expect(page.get_by_text("Try wfrp-bot").last).to_be_in_viewport()
        yield page
        await browser.close()


async def run(page, command, **options):
    """Pick a command and its options from the menus, and send it."""
    await page.locator("#channel-composer-input").fill(f"/{command}")
    await page.locator("#command-picker-listbox").get_by_text(f"/{command}", exact=True).click()
    for name, value in options.items():
        field = page.locator(f'.command-option-input[data-option="{name}"]')
        if not await field.count():
            if not await page.locator("#command-suggestion-listbox").get_by_text(name, exact=True).count():
                await page.locator(".command-ghost").click()
            await page.locator("#command-suggestion-listbox").get_by_text(name, exact=True).click()
        await field.fill(value)
    await page.locator("#channel-composer").get_by_role("button", name="Send").click()


async def press(page, label):
    await page.locator("#channel-timeline").get_by_role("button", name=label, exact=True).last.click()


async def sees(page, text):
    """The text comes into view with no scrolling by hand."""
    await expect(page.locator("#channel-timeline").get_by_text(text).last).to_be_in_viewport()


async def test_the_welcomes_three_steps_each_scroll_to_their_answer(page):
    await run(page, "character create", name="Hans")
    await sees(page, "Rolled, and joins the party")

    await page.get_by_text("Try wfrp-bot").last.scroll_into_view_if_needed()
    await run(page, "brawl", foes="3 goblins, orc", now="True")
    await sees(page, "Degrees rolled")

    await run(page, "foe save", like="Innkeeper")
    await press(page, "Introduce")
    await page.get_by_role("dialog").get_by_role("textbox").fill("Keeps the Red Moon")
    await page.get_by_role("dialog").get_by_role("button", name="Submit").click()
    await sees(page, "Keeps the Red Moon")
    await run(page, "recap")
    await press(page, "People")
    await expect(page.locator("[data-message-id]").last).to_contain_text("last met")


async def test_help_writes_out_its_commands_and_a_fresh_roll_is_seconds_old(page):
    latest = page.locator("[data-message-id]").last
    await run(page, "help")
    await expect(latest).to_contain_text("/character create")
    await expect(latest).not_to_contain_text("</")

    await run(page, "brawl", foes="orc")
    await expect(latest).to_contain_text("Resolve")
    await run(page, "last")
    await expect(latest).to_contain_text(re.compile(r"An earlier result.*\((now|\d+ seconds? ago)\)"))


async def test_a_refused_command_frees_the_composer_for_the_next(page):
    await run(page, "check", what="nonsense")
    await sees(page, "⚠")
    await expect(page.locator("#channel-composer-input")).to_be_visible()
    await run(page, "character create", name="Hans")
    await sees(page, "Rolled, and joins the party")


async def test_another_site_cannot_use_the_demo_even_with_its_key(address):
    origin, _, key = address.partition("/#")
    async with aiohttp.ClientSession(headers={"X-Simcord-Capability": key}) as session:
        own = await session.post(f"{origin}/api/pages", json={}, headers={"Origin": origin})
        other = await session.post(f"{origin}/api/pages", json={}, headers={"Origin": "http://example.invalid"})
    assert own.ok
    assert other.status in (401, 403)
