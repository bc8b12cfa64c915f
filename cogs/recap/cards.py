"""The journal in words: a page of it, and all of it as a file."""

from datetime import UTC, datetime

from bot.game.table.recap import LAST_PART, RecapPage, evenings_of
from bot.storage.journal import MAX_LINES, Written
from bot.ui import blows
from bot.ui.card import Card
from bot.ui.controls import Button
from bot.ui.sender import Reply
from bot.ui.sheets import counted_things
from bot.ui.text import crowd, dotted, names, safe, said, signed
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
            return f"🛏️ The party rested for {counted(line.number, 'day')}."
        case "note":
            return f"📝 {safe(line.words)}"
    return _PLAIN[line.kind].format(who)


def _linked(written: Written, guild: int) -> str:
    """A line of the journal, with a link to its message if that is known."""
    text = in_words(written.line)
    if not written.message:
        return text
    return f"{text} [»](https://discord.com/channels/{guild}/{written.channel}/{written.message})"


def _seconds(written: Written) -> int:
    return written.at // 1_000_000


def recap(page: RecapPage | None, guild: int) -> Reply:
    """The message for a page of the journal, or for an empty journal if `page` is None."""
    note = Button("Add a note", "recap.note")
    if page is None:
        lines = ["Nothing has happened yet. Fights, XP, careers, rests and the GM's notes will be here."]
        return Reply(Card("📜 The journal", lines), [[note]])
    title = "📜 The latest evening"
    if page.number:
        title = "📜 Evening {} of {}".format(*page.number)
    began = page.lines[0].at if page.lines else page.evening.start
    lines = [f"<t:{began // 1_000_000}:F>", *(_linked(written, guild) for written in page.lines)]
    buttons = _page_turners(page)
    return Reply(Card(title, lines, footer=_footer(page)), [[*buttons, note, Button("File", "recap.file")]])


def _page_turners(page: RecapPage) -> list[Button]:
    evening = page.evening
    buttons = []
    if page.part > 0:
        buttons.append(Button("Earlier", "recap.evening", (evening.start, page.part - 1)))
    elif evening.earlier:
        buttons.append(Button("Earlier", "recap.evening", (evening.earlier, LAST_PART)))
    if page.part + 1 < page.parts:
        buttons.append(Button("Later", "recap.evening", (evening.start, page.part + 1)))
    elif evening.later:
        buttons.append(Button("Later", "recap.evening", (evening.later, 0)))
    return buttons


def _footer(page: RecapPage) -> str:
    remarks = []
    if page.parts > 1:
        remarks.append(f"Part {page.part + 1} of {page.parts}")
    if page.evening.journal_is_full:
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
