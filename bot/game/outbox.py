"""What a command gathers for its reply, beside its result."""

from dataclasses import dataclass, field

from rules.checks.fear import Trial


@dataclass(frozen=True, slots=True)
class Dread:
    """Frightening or Terrifying foes who have just entered a fight."""

    encounter: int
    trial: Trial
    names: tuple[str, ...]
    # The id of the last of them.
    foe: int
    # Whether the caller is the GM, and so can be told in private.
    for_caller: bool


@dataclass(slots=True)
class Outbox:
    """The game fills it while a command runs, and `bot.ui.sender` empties it into the reply. All text is plain."""

    notes: list[str] = field(default_factory=list)
    # For the caller alone. They are sent first: anyone can read the options behind a public first answer.
    asides: list[str] = field(default_factory=list)
    # What to say of damaged rows that were left out. Unlike the notes, it holds when the command is refused too.
    damage: list[str] = field(default_factory=list)
    # Whether the command has committed a change.
    stored: bool = False
    # The table at which the caller has just taken the GM's seat, which the reply must announce.
    seated_at: int | None = None
    # Whether all that changed is hidden from the players, so that the reply must be private.
    unseen: bool = False
    # Whether a typed check was its roller's part of one that the GM had called for.
    answers_a_call: bool = False
    # The GMs of the table at which it has changed something.
    gms: tuple[int, ...] = ()
    dread: Dread | None = None
    # Whether what can be done in the current turn has changed, so that its card must be posted again.
    card_outdated: bool = False
    # The sources of journal lines that are to link to the first public reply.
    unlinked: set[int] = field(default_factory=set)

    def forget(self) -> None:
        """Drop what was to be said of a change that has been rolled back."""
        self.notes = []
        self.asides = []
        self.dread = None
        self.unlinked = set()

    def take_notes(self) -> list[str]:
        """Remove and return the notes and the reports of damage, each once."""
        notes = list(dict.fromkeys([*self.notes, *self.damage]))
        self.notes = []
        self.damage = []
        return notes

    def take_asides(self) -> list[str]:
        """Remove and return the asides, each once."""
        asides = list(dict.fromkeys(self.asides))
        self.asides = []
        return asides
