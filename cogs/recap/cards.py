"""The journal in words: a page of it, and all of it as a file."""

from datetime import UTC, datetime

from bot.game.table.recap import RecapPage, evenings_of
from bot.storage.ids import stamp_of
from bot.storage.journal import MAX_LINES, Written
from bot.ui import blows
from bot.ui.card import Card
from bot.ui.controls import Button, Menu, Option
from bot.ui.sender import Reply
from bot.ui.sheets import counted_things
from bot.ui.text import crowd, dotted, names, plain, safe, said, signed
from rules.campaign.journal import Line
from rules.errors import counted

_OUTCOMES = {
    "won": "The party beat {}",
    "lost": "The party lost to {}",
    "broke_off": "A fight with {} broke off",
    "undecided": "A fight with {}, undecided",
}
_PLAIN = {
    "death": "💀 {} died.",
    "raised": "✨ {} turned out to be alive.",
    "capture": "⛓️ Captured: {}.",
    "freed": "🔓 Freed: {}.",
}


def _fight(line: Line) -> str:
    foes = "some of its own"
    if line.foes:
        foes = f"**{names(counted_things(line.foes))}**"
    text = _OUTCOMES[line.outcome or "undecided"].format(foes)
    if line.fates:
        text += ": " + ", ".join(f"{count} {state}" for state, count in line.fates.items())
    return f"⚔️ {text}."


def _days(line: Line) -> str:
    days = counted(line.number, "day")
    if line.day is None:
        return days
    return f"{days}, until day {line.day + 1}"


def in_words(line: Line) -> str:
    """A line of the journal as a sentence."""
    who = "The party"
    if line.names:
        who = f"**{crowd(line.names)}**"
    match line.kind:
        case "fight":
            return _fight(line)
        case "critical" if line.critical:
            return f"🩸 {who} took {blows.critical(line.critical)}."
        case "fate":
            return f"✨ {who} spent Fate and lived, with {line.number} left."
        case "xp":
            return f"⭐ {who}: {signed(line.number)} XP {said(line.words)}".rstrip()
        case "career":
            return f"🎓 {who} became: {safe(line.words)}."
        case "career_undone":
            return f"↩️ {who}'s move to {safe(line.words)} was refunded."
        case "rest":
            return f"🛏️ The party rested for {_days(line)}."
        case "travel":
            return f"🧭 The party travelled for {_days(line)}."
        case "met":
            return f"🤝 The party met {who}. {said(line.words)}".rstrip()
        case "condition":
            onset = "" if line.day is None else f", from day {line.day + 1}"
            return f"💫 {who}: {safe(str(line.condition))}{onset}."
        case "note":
            return f"📝 {safe(line.words)}"
    return _PLAIN[line.kind].format(who)


def _linked(written: Written, guild: int) -> str:
    """A line of the journal, with a link to its message if that is known."""
    text = in_words(written.line)
    if written.private:
        return f"🔒 {text}"
    if not written.message:
        return text
    return f"{text} [»](https://discord.com/channels/{guild}/{written.channel}/{written.message})"


def _seconds(written: Written) -> int:
    return written.at // 1_000_000


def _card(page: RecapPage | None, guild: int) -> Card:
    if page is None:
        return Card(
            "📜 The journal", ["Nothing has happened yet. Fights, XP, careers, rests and the GM's notes will be here."]
        )
    lines = []
    for evening in evenings_of(page.lines):
        lines += [f"<t:{_seconds(evening[0])}:F>", *(_linked(written, guild) for written in evening)]
    return Card("📜 The journal", lines or ["Nothing was written in that time."], footer=_footer(page))


def recap(page: RecapPage | None, guild: int) -> Reply:
    """The public message for a page of the journal, or for an empty journal if `page` is None."""
    reading = [Button("People", "people.show")]
    if page:
        reading = [*_page_turners(page, "recap.back"), *reading, Button("File", "recap.file")]
    return Reply(
        _card(page, guild), [reading, [Button("Add a note", "recap.note"), Button("GM's journal", "recap.gm")]]
    )


def for_the_gm(page: RecapPage | None, guild: int, menu_page: int = 0) -> Reply:
    """The GM's own message for a page: with the private lines, and with menus of all of them."""
    buttons = [Button("Add a secret", "recap.secret")]
    menus = []
    if page:
        buttons = [*_page_turners(page, "recap.gm_back"), *buttons, Button("File", "recap.gm_file")]
        options = [_secret_option(id, line) for id, line in page.secrets.items()]
        # 0 stands for the last page, whichever that is by then.
        here = (page.here.until, page.here.back) if page.later else (0, 0)
        for label, verb in (("Reveal…", "secret.pick"), ("Strike out…", "secret.strike")):
            menus.append([Menu(label, verb, here, options, menu_page)] if options else [])
    return Reply(_card(page, guild), [buttons, *menus], private=True)


def _secret_option(id: int, line: Line) -> Option:
    written = datetime.fromtimestamp(stamp_of(id) // 1_000_000, UTC)
    return Option(line.words or plain(in_words(line)), str(id), f"Written on {written:%Y-%m-%d}")


def _page_turners(page: RecapPage, verb: str) -> list[Button]:
    marks = {"Earlier": page.earlier, "Later": page.later}
    return [Button(label, verb, (mark.until, mark.back)) for label, mark in marks.items() if mark]


def _footer(page: RecapPage) -> str:
    remarks = []
    if page.day:
        remarks.append(f"It is day {page.day + 1} in the game")
    if page.journal_is_full:
        remarks.append(f"The journal keeps {MAX_LINES:,} lines and is full, so its oldest are going.")
    return dotted(*remarks)


def markdown(lines: list[Written], guild: int) -> str:
    """The whole journal as a Markdown file, with a heading for each evening."""
    parts = ["# The journal"]
    for evening in evenings_of(lines):
        began = datetime.fromtimestamp(_seconds(evening[0]), UTC)
        parts.append(f"## {began:%Y-%m-%d, %H:%M} UTC")
        parts.append("\n".join(f"- {_linked(written, guild)}" for written in evening))
    return "\n\n".join(parts) + "\n"
