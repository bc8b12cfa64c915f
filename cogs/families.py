"""Every cog. Importing one also registers its buttons, and the turn card has buttons alone."""

from discord.ext import commands

from cogs.advance.cog import Advances, Experience
from cogs.attack.cog import Attacks
from cogs.brawl.cog import Brawls
from cogs.career.cog import Careers
from cogs.character.cog import Characters
from cogs.check.cog import Checks
from cogs.condition.cog import Conditions
from cogs.encounter.cog import Encounters
from cogs.erase.cog import Erasure
from cogs.foe.cog import Foes
from cogs.help.cog import Help
from cogs.lookup.cog import Lookups
from cogs.odds.cog import Odds
from cogs.prisoners.cog import Prisoners
from cogs.purse.cog import Purses
from cogs.recap.cog import Recaps
from cogs.results import Results
from cogs.roll.cog import Rolls
from cogs.table.cog import Tables
from cogs.turn import controls  # noqa: F401

COGS: tuple[type[commands.Cog], ...] = (
    Checks,
    Odds,
    Rolls,
    Brawls,
    Attacks,
    Encounters,
    Conditions,
    Characters,
    Purses,
    Advances,
    Experience,
    Careers,
    Foes,
    Tables,
    Recaps,
    Prisoners,
    Lookups,
    Results,
    Erasure,
    Help,
)
