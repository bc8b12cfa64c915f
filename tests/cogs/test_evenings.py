"""Whole evenings of random play through the real bot, checked after every command and press.

What must hold is here, for death and Undo, and in evening_truths.py.
To play another command, add a `@move` to `Evening`. Its buttons and menus are pressed without more ado.
To hunt further: EVENINGS_SEED=7 EVENINGS=50 EVENING_MOVES=80 pytest -s tests/cogs/test_evenings.py
"""

import asyncio
import copy
import logging
import os
import random
from dataclasses import dataclass, fields, is_dataclass, replace

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from simcord import actors
from sqlalchemy import select

from bot.game.records import KINDS, BrawlRecord, CheckRecord, SpellRecord, StrikeRecord, TurnRecord
from bot.storage import actions, characters, encounters, schema
from bot.storage.rows import matching
from rules.combat.encounter import Encounter
from rules.combat.fighter import Reach, Side, State, Trait
from rules.combat.stages import reviewed
from tests.cogs import evening_truths as truths
from tests.table import Seen, Table, User, seen

SEED = int(os.environ.get("EVENINGS_SEED", "1"))
EVENINGS = int(os.environ.get("EVENINGS", "4"))
MOVES = int(os.environ.get("EVENING_MOVES", "30"))

EVERY_CHARACTER = select(*characters.COLUMNS).where(matching(schema.characters, "guild_id"))
EVERY_BRAWL = select(schema.actions.c.id).where(schema.actions.c.kind == BrawlRecord.KIND)

STRANGERS = ["goblin", "orc", "thug", "cultist"]
FOES = [*STRANGERS, "2 goblins (W 1)", "orc (WS 80, S 70), goblin", "2 cultists (W 2, cannot_flee, capture_kills)"]
FOES += ["thug (W 1, major, cannot_flee)", "2 thugs (WS 70, S 60)"]
ACTIONS = ["charge", "all-out", "swift", "defensive", "feint", "grapple", "grapple", "stun", "disarm", "wrestle"]
ACTIONS += ["let go", "break free", "delay", "frenzy", "pick up"]
SPELLS = ["Fire Ball", "Witchfire (CN 9, damage 6)", "12", "Sleep", "Steal Life", "Cure Wounds", "Dread Aspect"]
CONDITIONS = ["Stunned, 2 rounds", "Prone", "Afraid", "Trots, -10, 2 days", "Unaware", "Surprised", "Helpless"]
CONDITIONS += ["Bleeding, 1 Wound a round", "Green Pox", "Soaked, -10 to BS and WS", "Starving, 1 Wound a day, 2 days"]
SUGGESTING = [
    ("attack", "target"),
    ("check", "character"),
    ("encounter edit", "fighter"),
    ("encounter reveal", "foes"),
    ("brawl", "foes"),
    ("heal", "patient"),
    ("oppose", "against"),
    ("prisoners", "free"),
    ("prisoners", "forget"),
    ("foe show", "name"),
    ("foe save", "like"),
    ("condition", "name"),
]
# Pressed mostly by players. All else on a public message is pressed mostly by the GM.
PLAYERS_PRESS = (
    "roll",
    "weapon",
    "join",
    "sit_out",
    "run",
    "fortune",
    "hold_again",
    "hide",
    "run_again",
    "fear_fortune",
    "take",
)
# How eagerly a control is pressed, where that is not 3.
EAGERNESS = {"brawl.forecast": 0.1, "brawl.details": 0.3, "strike.details": 0.3, "brawl.sit_out": 1, "brawl.ruling": 8}
EAGERNESS |= {"brawl.resolve": 6, "brawl.roll": 6, "brawl.cancel": 2, "undo": 2, "fight.new": 9, "fight.same": 9}
EAGERNESS |= {
    "check.open": 0.5,
    "brawl.hold": 5,
    "brawl.hold_again": 9,
    "fate": 6,
    "brawl.pursue": 6,
    "brawl.run_again": 9,
}


@dataclass
class World:
    """All that is stored of the characters, and of each channel's encounter and latest combat action."""

    characters: dict
    encounters: dict
    actions: dict

    @property
    def sheets(self):
        return {id: character.sheet for id, character in self.characters.items()}

    def key(self, channel, id):
        """A character is the same everywhere, and a foe only within one encounter."""
        return id if id in self.characters else (self.encounters[channel].id, id)

    def lives(self):
        """Everyone's name, and whether they are dead."""
        lives = {id: (sheet.name, sheet.dead) for id, sheet in self.sheets.items()}
        for channel, encounter in self.encounters.items():
            for fighter in encounter.fighters:
                assert fighter.sheet.dead == (fighter.state is State.DEAD), fighter
                lives[self.key(channel, fighter.id)] = (fighter.name, fighter.sheet.dead)
        return lives


@dataclass
class Copy:
    """A message as it once was, which a lagging client may still show."""

    at: object
    reader: User
    reply: Seen
    payload: dict
    controls: list


@dataclass
class Step:
    """A command and its options, or a control's verb, ids and picked value."""

    user: User
    at: object
    name: str
    options: dict
    ids: tuple = ()
    value: str = ""
    # The id and the text of the private message that was pressed. A refused pick redraws its menu, and sends no words.
    pressed: tuple = ()


def verb_of(control):
    return control["custom_id"].split(":")[1]


def brief(value):
    if isinstance(value, tuple):
        return [getattr(item, "name", item) for item in value]
    return getattr(value, "name", value)


def differences(old, new, path=""):
    """Where two values differ, through dataclasses, mappings and tuples."""
    if old == new:
        return []
    if is_dataclass(old) and type(old) is type(new):
        pairs = {field.name: (getattr(old, field.name), getattr(new, field.name)) for field in fields(old)}
    elif isinstance(old, dict) and isinstance(new, dict):
        pairs = {key: (old.get(key), new.get(key)) for key in {**old, **new}}
    elif isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
        pairs = dict(enumerate(zip(old, new, strict=True)))
    else:
        return [f"{path}: was {brief(old)}, is {brief(new)}"]
    return [line for key, pair in pairs.items() for line in differences(*pair, f"{path}.{key}")]


def rolls_in(record):
    """Each roll that a stored result holds, as its roller's id and something that tells it from their others."""
    match record:
        case CheckRecord():
            return {(c.character, repr(c.roll)) for c in record.checks if c.character and c.roll}
        case SpellRecord():
            return {(record.caster.id, repr(record.cast))}
        case StrikeRecord() | TurnRecord():
            return {(strike.attacker.id, repr(strike.act)) for strike in record.strikes}
        case BrawlRecord(brawl=None):
            return {(id, repr(attack.roll)) for id, attack in record.rolls.items()}
        case BrawlRecord(brawl=brawl):
            rolls = {(turn.attack.intent.attacker, "resolved") for turn in brawl.turns if turn.attack}
            if (hold := brawl.ending.hold) and hold.roll:
                rolls.add((hold.leader, repr(hold.roll)))
            rolls |= {(turn.fighter, "played out") for turn in brawl.book_turns}
            return rolls | {(id, repr(chase.roll)) for id, chase in brawl.ending.chases.items()}
    return set()


def may_revive(step, id, name, before, killers):
    """Whether this step is one of the few ways back from death, for this one fighter."""
    match step.name:
        case "undo" | "brawl.cancel" | "effect.undo" | "edit.undo" | "table.undo":
            return step.ids[0] in killers
        case "fate":
            return step.ids[0] == id
        case "character edit":
            return step.options.get("dead") is False and step.options["character"] == name
        case "encounter edit":
            return "state" in step.options and name.lower().startswith(step.options["fighter"].lower())
        case "brawl.ruling" if step.value == "precautions:1":
            fighter = before.encounters[step.at.id].by_id.get(id)
            return fighter and Trait.CAPTURE_KILLS in fighter.traits
        case "brawl.ruling":
            return step.value in (f"captured:{id}", f"fled:{id}")
    return False


def move(play):
    """Make a rule of `async def play(self)`, which takes its chances from `self.rng`. The table then plays on."""

    def run(self, luck):
        self.rng.seed(f"{self.rng.random()} {luck}")
        self.run(self.play_on(play))

    run.__name__ = run.__qualname__ = play.__name__
    return rule(luck=st.integers(0, 255))(run)


class Evening(RuleBasedStateMachine):
    """A GM and three players, in two channels of one table. A third channel has a table of its own."""

    steps = 0

    def __init__(self, host, loop, caplog):
        super().__init__()
        self.host, self.loop, self.caplog = host, loop, caplog
        self.log, self.sound, self.made = [], False, 0
        # Every copy of a message with controls, and by message the copy that is current.
        self.copies, self.current = [], {}
        # Who is dead, the actions that have ever killed each, and by action the rolls seen so far.
        self.dead, self.killers, self.rolls = set(), {}, {}
        # The ids of the actions that are brawls.
        self.brawls = set()
        self.wealth, self.late_rolls, self.fates = truths.Wealth(), truths.LateRolls(), truths.Fates()
        self.secrets = truths.Secrets()
        # By name, each character's stat block as they were made, and any export since.
        self.blocks, self.exports = {}, {}

    def run(self, coroutine):
        """Hypothesis has its own thread, and the bot plays on the test's loop."""
        self.sound = False
        try:
            asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()
        except Exception as error:
            error.add_note("\n".join(["The evening so far:", *self.log]))
            raise
        self.sound = True

    @initialize(luck=st.integers(0, 2**32))
    def sit_down(self, luck):
        self.rng = random.Random(f"{SEED} {luck}")
        self.run(self.set_up())

    async def set_up(self):
        table = self.table = Table(self.host.env, self.host.dice, self.host.url)
        table.dice.spare.seed(self.rng.random())
        self.gm, self.players = table.gm, [table.anna, table.bert, table.member("carl")]
        self.users = {user.id: user for user in (self.gm, *self.players)}
        self.channels = [table.channel, table.guild.create_text_channel("cellar")]
        self.at, self.away = table.channel, table.guild.create_text_channel("away")
        await table.env.settle()
        await table.admin("table new", at=self.away)
        await self.gm("table rules", **self.some(dice=["2d6", "2d12", "d100"]))
        # By channel and combat action, the world that Undo or Cancel must give back.
        self.undo_to = {channel.id: {} for channel in self.channels}
        self.world = await self.look()
        for player in self.players:
            await self.create(player)

    def teardown(self):
        if self.sound:
            self.run(self.start_a_new_brawl())

    # What is checked after every step

    async def look(self):
        async with self.table.call().read() as scene:
            db, guild, table = scene.db, scene.guild, scene.table.id
            rows = await db.execute(EVERY_CHARACTER, {"guild": guild})
            world = World({row.id: characters.from_row(row) for row in rows}, {}, {})
            self.home, self.day = table, scene.table.day
            for channel in self.channels:
                found = await encounters.load(db, guild, table, channel.id)
                world.encounters[channel.id], world.actions[channel.id] = found or (Encounter(0), None)
            self.brawls |= set(await db.scalars(EVERY_BRAWL))
        return world

    async def take(self, step, interaction):
        said = f"{step.name} {step.options or ''}{step.value} {[id % 10_000 for id in step.ids] or ''}"
        self.log.append(f"#{step.at.name} {step.user.actor.user.name}: {said}")
        self.table.dice.rolled.clear()
        reply = await interaction
        replies = [each for each in (reply, *reply.followups) if each.message]
        self.log += [f"      {each.text!r:.110}" for each in replies]
        assert reply.result.modal or any(each.text for each in replies), "there is no answer"
        assert not any("fault of its own" in each for each in replies), self.caplog.text
        assert all(record.levelno < logging.ERROR for record in self.caplog.records), self.caplog.text
        for each in replies:
            self.remember(each, step)

        before, self.world = self.world, await self.look()
        await self.check_who_rolled(step, before)
        self.check_the_dead_stay_dead(step, before, replies)
        self.check_undo(step, before)
        await self.check_truths(step, replies, before)
        Evening.steps += 1
        return reply

    async def check_truths(self, step, replies, before):
        self.wealth.check(step, replies, before, self.world)
        truths.check_what_is_used_up(step, before, self.world)
        truths.check_holds(self.world)
        self.late_rolls.check(step, replies, bool(self.table.dice.rolled), self.day)
        self.secrets.check(step, replies, self.world, self.gm)
        for channel in self.channels:
            async with self.table.call(channel).read() as scene:
                await self.fates.check(scene, step)
        if self.secrets.hidden - self.secrets.known - {""}:
            command, option = self.pick(SUGGESTING)
            offered = await self.pick(self.players).suggest(command, option, self.pick(["", "Sec"]), at=self.at)
            assert not self.secrets.among(" ".join(offered)), f"/{command} {option} suggests a secret"

    def check_the_dead_stay_dead(self, step, before, replies):
        for key, (name, dead) in self.world.lives().items():
            if dead and key not in self.dead:
                self.dead.add(key)
                killers = self.killers.setdefault(key, set())
                if step.name == "critical.roll":
                    killers.add(step.ids[0])
                elif step.name == "character edit":
                    killers.update(truths.ids_of(replies, "edit.undo"))
                elif step.name == "table rest":
                    killers.update(truths.ids_of(replies, "table.undo"))
                elif step.name != "encounter edit":
                    killers.add(self.world.actions.get(step.at.id))
            elif key in self.dead and not dead:
                id = key[1] if isinstance(key, tuple) else key
                assert may_revive(step, id, name, before, self.killers[key]), f"{name} is back from the dead"
                self.dead.remove(key)

    async def check_who_rolled(self, step, before):
        if not self.table.dice.rolled or step.at is self.away:
            return
        async with self.table.call(step.at).read() as scene:
            action = await actions.load(scene.db, scene.place, None, *KINDS)
        if action and step.name not in ("encounter initiative", "encounter next", "character create"):
            rolls = rolls_in(action.record)
            rollers = {self.world.key(step.at.id, id) for id, _ in rolls - self.rolls.get(action.id, set())}
            assert not rollers & self.dead, "the dead have rolled"
            truths.check_who_acted(action.record, action.id in self.rolls, before, step.at.id, step.user is self.gm)
            self.rolls[action.id] = rolls

    def check_undo(self, step, before):
        for channel, undo_to in self.undo_to.items():
            was, now = before.actions[channel], self.world.actions[channel]
            here = channel == step.at.id
            if here and step.name in ("undo", "brawl.cancel") and was != now:
                if was not in undo_to or not self.is_back(channel, undo_to.pop(was), step):
                    undo_to.clear()
            elif here and step.name == "encounter.undo":
                undo_to.clear()
            elif here and now and was != now:
                # Another round is a Ruling on the last brawl and a muster in one, so no step saw what lay between.
                # Nor between the end of a turn and the foes who then act by themselves.
                if step.value != "round:" and step.name not in ("turn.end", "turn.done"):
                    undo_to[now] = before
            elif (
                here and now and (step.name == "brawl" or (step.name not in ("fate", "turn.done") and now in step.ids))
            ):
                continue
            elif (before.characters, before.encounters[channel]) != (
                self.world.characters,
                self.world.encounters[channel],
            ):
                # What has changed by other means stands, so there is no longer one right answer.
                undo_to.clear()

    def is_back(self, channel, then, step):
        """Require all to be as it was `then`. False if an undone brawl's fighters wait, as they may."""
        old, new = then.encounters[channel], self.world.encounters[channel]
        old = replace(old, id=old.id or new.id, last_foe=new.last_foe)
        exact = old == new
        if step.name == "undo" and self.is_a_brawl(step.ids[0]):
            waiting = {*old.provisional, *new.provisional}
            old, new = (reviewed(replace(each.without(waiting), provisional=(), rematch=())) for each in (old, new))
        wrong = differences(then.sheets, self.world.sheets, "sheets") + differences(old, new, "encounter")
        assert not wrong, "\n".join(["not as it stood:", *wrong])
        assert then.actions[channel] == self.world.actions[channel]
        return exact

    def is_a_brawl(self, action):
        return action in self.brawls

    async def start_a_new_brawl(self):
        """Whatever has gone before, the GM can call off the open musters and start another."""
        for channel in self.channels:
            if self.world.encounters[channel.id].stage == "muster":
                await self.click(self.gm, await self.do(self.gm, "brawl", at=channel), "Cancel")
                assert self.world.encounters[channel.id].stage != "muster"
        living = [c for c in self.world.characters.values() if c.table == self.home and c.active and not c.sheet.dead]
        standing = [c for c in living if c.id not in self.fight.by_id or self.fight.by_id[c.id].standing]
        # The ally can always strike, whatever reach the GM has given the characters.
        reply = await self.do(self.gm, "brawl", foes="orc", who=", ".join(["watchman", *(c.name for c in standing)]))
        if "New fight" in reply.buttons:
            await self.click(self.gm, reply, "New fight")
        assert self.fight.stage == "muster", "no new brawl can be started"

    # Typing and pressing

    async def do(self, user, command, at=None, **options):
        """Run a command, by default in the channel where play is, and check all that must hold."""
        at = at or self.at
        return await self.take(Step(user, at, command, options), user(command, at=at, **options))

    def remember(self, reply, step):
        message, backend = reply.message, self.table.env.backend
        controls = copy.deepcopy(reply.controls)
        self.current.pop(message.id, None)
        if controls:
            payload = actors.serializers.message_payload(backend, backend.get_message(message.channel_id, message.id))
            self.current[message.id] = Copy(step.at, step.user, reply, copy.deepcopy(dict(payload)), controls)
            self.copies.append(self.current[message.id])

    async def press(self, user, shown, control, value=""):
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": [value] * bool(value)}

        async def interaction():
            source = {"extra": {"message": shown.payload}, "source_message_id": shown.reply.message.id}
            return seen(await actors._dispatch_actor_interaction(user.actor, 3, shown.at, data, **source))

        ids = tuple(map(int, control["custom_id"].split(":")[2:]))
        pressed = (shown.reply.message.id, shown.reply.text) if shown.reply.private else ()
        reply = await self.take(Step(user, shown.at, verb_of(control), {}, ids, value, pressed), interaction())
        if reply.message and reply.text.startswith("⚠") and shown.reply.private and user is shown.reader:
            # Its reader gives it up. It stays among the stale copies.
            self.current.pop(shown.reply.message.id, None)
        if verb_of(control) == "erase.me" and user is self.gm:
            await self.table.admin("table gm", user=self.gm)
        if reply.result.modal:
            name = "introduction" if verb_of(control) == "foe.introduce" else "text box"
            await self.take(Step(user, shown.at, name, {}, ids), user.fill(reply, "To the docks"))

    async def click(self, user, reply, label):
        shown = self.current[reply.message.id]
        await self.press(user, shown, next(control for control in shown.controls if control.get("label") == label))

    async def press_something(self):
        """Mostly a recent message as it is now, and whoever it is meant for. At times any copy, and anyone."""
        recent = list(self.current.values())[-4:]
        if not recent:
            return
        shown = self.rng.choices(recent, [3**n for n in range(len(recent))])[0]
        if self.chance(0.2):
            shown = self.pick(self.copies[-self.pick([10, len(self.copies)]) :])
        control = self.rng.choices(shown.controls, [EAGERNESS.get(verb_of(c), 3) for c in shown.controls])[0]
        if self.chance(0.1):
            user = self.pick(self.users.values())
        elif shown.reply.private:
            user = shown.reader
        elif verb_of(control).split(".")[-1] not in PLAYERS_PRESS:
            user = self.gm
        elif verb_of(control).endswith("fortune") and shown.reader is not self.gm:
            user = shown.reader
        else:
            user = self.pick(self.players)
        await self.press(user, shown, control, self.pick(o["value"] for o in control.get("options", [{"value": ""}])))

    async def play_on(self, play):
        """One move, and then enough of the fight that the next move finds it further on."""
        if self.chance(0.15):
            self.at = self.pick(self.channels)
        await play(self)
        if self.fight.stage != "muster" and self.chance(0.5):
            await self.pick([self.call_a_brawl, self.strike_a_blow])()
        while self.chance(0.7):
            await self.press_something()

    # Choosing

    def chance(self, chance):
        return self.rng.random() < chance

    def pick(self, choices):
        return self.rng.choice(list(choices))

    def some(self, chance=0.3, **choices):
        """A few of these options, each with one of its values."""
        return {name: self.pick(values) for name, values in choices.items() if self.chance(chance)}

    @property
    def fight(self):
        return self.world.encounters[self.at.id]

    def character(self):
        """Any character's owner and name, wherever they sit and whether they live or not."""
        everyone = [(self.users[c.owner], c.name) for c in self.world.characters.values()]
        return self.pick(sorted(everyone, key=lambda pair: pair[1]) or [(self.players[0], "Nobody")])

    def fighter(self, side=None):
        """Mostly the name of someone in the fight, else of a stock foe or any character."""
        here = [f for f in (*self.fight.fighters, *self.fight.rematch) if side in (None, f.side)]
        if self.chance(0.7):
            here = [fighter for fighter in here if fighter.standing]
        if here and self.chance(0.85):
            return self.pick(here).name
        return self.character()[1] if side is Side.PARTY or self.chance(0.15) else self.pick(STRANGERS)

    def attacker(self):
        """A user, and the options with which they aim a blow of their own character's or of a foe's."""
        if self.chance(0.4):
            return self.gm, {"character": self.fighter(Side.FOES), "target": self.fighter(Side.PARTY)}
        owner, name = self.character()
        return owner, {"target": self.fighter(Side.FOES), **self.some(0.5, character=[name])}

    def secret_word(self):
        self.made += 1
        return "Secret" + "".join(chr(97 + int(digit)) for digit in str(self.made))

    async def create(self, player):
        self.made += 1
        name = f"{self.pick(['Gerda', 'Pip', 'Ulli'])}{chr(96 + self.made % 26 + 1)}{self.made}"
        profile = f"WS 45 BS 45 S 40 T 10 Ag 30 Int 30 WP 40 Fel 30 W {self.pick([1, 2, 5, 9])} Mag 2"
        profile += f" A {self.pick([1, 2])} Fate {self.pick([0, 1, 3])}"
        weapons = self.pick(["sword, shield", "bow, dagger", "dagger, Fire Ball, Sleep, Steal Life, Cure Wounds"])
        gear = {
            "weapons": weapons,
            "skills": "Heal, Channelling",
            "talents": "Strike to Stun, Disarm, Frenzy, Dark Magic",
        }
        gear["trappings"] = "2 gems, 9 gc, 4 arrows, 2 Healing Draughts"
        reply = await self.do(player, "character create", name=name, profile=profile, **gear)
        self.blocks[name] = f"{name}\n{profile}\nSkills: Heal\nWeapons: {weapons}\nTrappings: 2 gems, 9 gc"
        assert "Joins the party" in reply or reply.text.startswith("⚠")

    async def call_a_brawl(self):
        who = ["party", "party, watchman", "watchman", self.character()[1]]
        foes = self.some(0.75, foes=[*FOES, self.character()[1]])
        await self.do(
            self.gm,
            "brawl",
            **foes,
            **self.some(0.2, who=who),
            **self.some(0.4, now=[True]),
            **self.some(0.15, fists=[True]),
        )

    async def strike_a_blow(self):
        user, aim = self.attacker()
        await self.do(
            user, "attack", **aim, **self.some(0.2, weapon=["dagger", "bow"], modifier=[3, -3], action=ACTIONS)
        )

    # The moves

    @move
    async def brawl(self):
        await self.call_a_brawl()

    @move
    async def attack(self):
        await self.strike_a_blow()

    @move
    async def manoeuvre(self):
        for _ in range(3):
            user, aim = self.attacker()
            await self.do(user, "attack", **aim, action=self.pick(ACTIONS), modifier=3)

    @move
    async def cast(self):
        user, aim = self.attacker()
        await self.do(user, "cast", spell=self.pick(SPELLS), **aim)

    @move
    async def press_on(self):
        await self.press_something()

    @move
    async def encounter_add(self):
        foes = self.pick([*FOES, "party", self.character()[1]])
        await self.do(self.gm, "encounter add", foes=foes, **self.some(side=["party"]))

    @move
    async def encounter_edit(self):
        options = self.some(0.2, side=["party", "foes"], weapon=["dagger", "default"], modifier=[2], wounds=[0, 1])
        options |= self.some(0.2, reach=[r.value for r in Reach], leader=[True], traits=[t.value for t in Trait])
        options |= self.some(0.4, state=[state.value for state in State if state is not State.FREED])
        await self.do(self.gm, "encounter edit", fighter=self.fighter(), **options)

    @move
    async def encounter_remove(self):
        await self.do(self.gm, "encounter remove", fighter=self.fighter())

    @move
    async def encounter_turns(self):
        again = ("encounter initiative", {"again": True})
        by_hand = ("encounter edit", {"fighter": self.fighter(), "initiative": 35})
        command, options = self.pick([("encounter initiative", {}), ("encounter next", {}), again, by_hand])
        await self.do(self.gm, command, **options)

    @move
    async def turn_cards(self):
        await self.do(self.gm, "encounter add", foes=self.pick(FOES))
        await self.do(self.gm, "encounter initiative")
        for _ in range(8):
            await self.press_something()

    @move
    async def unseen_foes(self):
        name = self.secret_word()
        guise = self.pick(["hidden", "as Stranger", "hidden, as Stranger"])
        await self.do(self.gm, "encounter add", foes=f"{self.pick(['ghoul', 'orc'])} (name {name}, {guise})")
        command, options = self.pick(
            [
                ("check", {"what": "WP", "character": name}),
                ("cast", {"spell": "8", "character": name}),
                ("encounter edit", {"fighter": name, "wounds": 1}),
                ("attack", {"target": self.character()[1], "character": name}),
            ]
        )
        await self.do(self.gm, command, **options)
        if self.chance(0.4):
            await self.do(self.gm, "encounter reveal")

    @move
    async def condition(self):
        name = self.pick(CONDITIONS)
        await self.do(self.gm, "condition", name=name, character=self.fighter(), **self.some(0.2, remove=[True]))

    @move
    async def nerve(self):
        await self.do(self.gm, "check", what=self.pick(["Fear", "Terror"]), character=self.fighter())

    @move
    async def prisoners(self):
        await self.do(self.gm, "prisoners", **self.pick([{}, {"free": "all"}, {"forget": "all"}]))
        await self.do(self.gm, "brawl", foes="captors")

    @move
    async def take_and_free(self):
        await self.do(self.gm, "brawl", foes=self.pick(["2 watchmen", "thug (name Etelka), goblin"]))
        if self.fight.stage == "muster":
            muster = await self.do(self.gm, "brawl")
            shown = self.current[muster.message.id]
            await self.press(self.gm, shown, shown.controls[-1], f"surrendered:{self.pick(Side)}")
        for _ in range(3):
            await self.press_something()
        await self.do(self.gm, "prisoners", free=self.pick(["all", self.fighter()]))

    @move
    async def own_check(self):
        owner, name = self.character()
        await self.do(owner, "check", what="Ag", modifier=-3, character=name)

    @move
    async def deal(self):
        for _ in range(3):
            owner, name = self.character()
            gift = f"{self.pick(['gems', '2 gems', '5 gc', '14 gc', 'dagger'])} to {self.character()[1]}"
            deal = self.pick([{"give": gift}] * 3 + [{"buy": "gems for 2 gc"}, {"change": "-3 gc"}, {"buy": "dagger"}])
            await self.do(owner, "purse", character=name, **deal)

    @move
    async def old_buttons(self):
        """Undo and Fortune, on messages of any age, by whoever may press them."""
        wanted = (
            "edit.undo",
            "encounter.undo",
            "library.undo",
            "table.undo",
            "secret.undo",
            "xp.undo",
            "loot.take",
            *truths.REROLLS,
        )
        old = [(copy, control) for copy in self.copies for control in copy.controls if verb_of(control) in wanted]
        for shown, control in self.rng.sample(old, min(4, len(old))):
            await self.press(shown.reader, shown, control)

    @move
    async def import_over(self):
        owner, name = self.character()
        here = [c for c in self.world.characters.values() if c.name == name and c.table == self.home]
        if not here:
            return
        if name in self.exports and self.chance(0.6):
            preview = await self.do(owner, "character import", file=("sheet.json", self.exports[name]))
        elif self.chance(0.5):
            self.exports[name] = await (await self.do(owner, "character export", character=name)).file()
            return
        else:
            box = await self.do(owner, "character import")
            preview = await self.take(Step(owner, self.at, "text box", {}), owner.fill(box, self.blocks[name]))
        if "Edit" in preview.buttons and self.chance(0.4):
            await self.take(Step(owner, self.at, "text box", {}), owner.edit(preview, "Race:", "Race: "))
        await self.click(owner, preview, "Save")

    @move
    async def notes(self):
        owner, name = self.character()
        await self.do(owner, "character edit", character=name, notes=f"Secretnote {self.rng.random()}")

    @move
    async def recap(self):
        player = self.pick(self.players)
        await self.click(player, await self.do(player, "recap"), "People")

    @move
    async def someone_on_the_spot(self):
        name = self.secret_word()
        self.secrets.hidden.add(name)
        like = self.pick(["Innkeeper", "Outlaw", "orc"])
        sheet = await self.do(self.gm, "foe save", like=like, name=name, notes="Secretmotive", profile="W 3")
        await self.do(self.pick(self.players), "oppose", what="Fel", against="Secre")
        if "Introduce" in sheet.buttons and self.chance(0.8):
            await self.click(self.gm, sheet, "Introduce")
            await self.do(self.pick(self.players), "oppose", what="Fel", against=name)
        await self.do(self.gm, "brawl", foes=name, now=True)
        await self.do(self.gm, "foe save", name=name, notes="+More")

    @move
    async def keep_a_secret(self):
        word = self.secret_word()
        if self.chance(0.5):
            await self.do(self.gm, "recap", note=word, private=True)
        else:
            days = self.some(0.7, lasts=["1 day", "9 days"])
            await self.do(
                self.gm, "condition", name=f"{word}, -10", character=self.character()[1], private=True, **days
            )
        await self.do(self.pick(self.players), "recap")
        await self.do(self.gm, "recap", private=True)

    @move
    async def prepare(self):
        name = self.secret_word()
        self.secrets.hidden.add(name)
        await self.do(self.gm, "encounter add", foes=self.pick(FOES))
        await self.do(self.gm, "encounter save", name=name)
        self.at = self.pick(self.channels)
        await self.do(self.gm, "brawl", foes=name)

    @move
    async def loot(self):
        await self.do(self.gm, "foe save", like="Outlaw", name="Robber")
        muster = await self.do(self.gm, "brawl", foes="2 robbers")
        if "The foes surrender" in muster.options:
            shown = self.current[muster.message.id]
            await self.press(self.gm, shown, shown.controls[-1], "surrendered:foes")
        for label in (self.pick(["Capture", "Kill"]), "Loot"):
            if label in muster.buttons:
                await self.click(self.gm, muster, label)
        for _ in range(4):
            await self.press_something()

    @move
    async def share(self):
        user = self.pick(self.users.values())
        await self.do(user, "purse", split=self.pick(["1 gc 1 p", "-7 s 1 p"]))
        await self.do(self.gm, "xp award", amount=10, character="party")

    @move
    async def heal(self):
        owner, name = self.character()
        await self.do(
            owner, "heal", patient=self.pick([self.fighter(), "party"]), character=name, **self.some(draught=[True])
        )

    @move
    async def encounter_end(self):
        await self.do(self.gm, "encounter end")
        assert not self.fight.fighters

    @move
    async def look_back(self):
        await self.do(self.pick(self.users.values()), self.pick(["last", "encounter show"]))

    @move
    async def party_check(self):
        secretly = [{"secret": secret, "reason": "Secretreason"} for secret in ("gm", "blind")]
        await self.do(self.gm, "check", what="Ag", character="party", **self.pick([{}, *secretly]))

    @move
    async def scoring(self):
        await self.do(self.gm, "table rules", scoring=self.pick(["net", "successes", "head_start"]))

    @move
    async def rest(self):
        await self.do(self.gm, "table rest", **self.some(days=[7], travelling=[True]))

    @move
    async def wounds(self):
        owner, name = self.character()
        await self.do(owner, "character wounds", character=name, change=self.pick([-3, 3]))

    @move
    async def edit_dead(self):
        await self.do(self.gm, "character edit", character=self.character()[1], dead=self.chance(0.5))

    @move
    async def new_character(self):
        await self.create(self.pick(self.players))

    @move
    async def change_tables(self):
        owner, name = self.character()
        await self.do(owner, "character use", at=self.pick([self.away, self.at]), character=name)

    @move
    async def delete_character(self):
        owner, name = self.character()
        if "Delete" in (asked := await self.do(owner, "character delete", character=name)).buttons:
            await self.click(owner, asked, "Delete")
            await self.create(owner)

    @move
    async def erase(self):
        user = self.pick(self.users.values())
        await self.click(user, await self.do(user, "erase me"), "Erase for good")
        if user is not self.gm:
            await self.create(user)

    @move
    async def restart(self):
        self.log.append("restart")
        await self.table.restart()
        assert await self.look() == self.world

    @move
    async def new_brawl(self):
        await self.start_a_new_brawl()


async def test_evenings(table, caplog):
    loop = asyncio.get_running_loop()
    # A failure comes with the evening's every step. Shrinking it would take many minutes.
    quick = settings(
        max_examples=EVENINGS,
        stateful_step_count=MOVES,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    await asyncio.to_thread(run_state_machine_as_test, seed(SEED)(lambda: Evening(table, loop, caplog)), settings=quick)
    print(f"{Evening.steps:,} steps")
