"""The discord.py extension that adds every cog. Importing a cog also registers its buttons."""

from discord.ext import commands

from cogs.advance.cog import Advances, Experience
from cogs.attack.cog import Attacks
from cogs.brawl.cog import Brawls
from cogs.career import Careers
from cogs.character.cog import Characters
from cogs.check.cog import Checks
from cogs.condition import Conditions
from cogs.dispatch import Control, on_interaction
from cogs.encounter.cog import Encounters
from cogs.erase.cog import Erasure
from cogs.erase.removals import Removals
from cogs.foe import Foes
from cogs.help.cog import Help
from cogs.imports import editing  # noqa: F401  Edit is a button, and no command.
from cogs.imports.messages import menus
from cogs.lookup import Lookups
from cogs.odds.cog import Odds
from cogs.prisoners import Prisoners
from cogs.purse import Purses
from cogs.recap.cog import Recaps
from cogs.results import Results
from cogs.roll.cog import Rolls
from cogs.table.cog import Tables
from cogs.turn import controls  # noqa: F401  The turn card has buttons, and no command.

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


async def setup(bot: commands.AutoShardedBot) -> None:
    """Add the commands, the context menus and the handlers of buttons and forms."""
    for cog in COGS:
        await bot.add_cog(cog())
    await bot.add_cog(Removals(bot))
    for menu in menus():
        bot.tree.add_command(menu)
    bot.add_dynamic_items(Control)
    bot.add_listener(on_interaction)
