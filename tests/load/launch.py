"""Run `wfrp-bot`, or the bare discord.py bot that it is measured against, on the gateway at a loopback port."""

import os
import sys


def bare():
    import discord

    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), shard_count=1)
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def ping(interaction: discord.Interaction):
        await interaction.response.send_message("pong")

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    from bot.cli import main

    which, port = sys.argv.pop(), int(sys.argv.pop())
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = f"http://127.0.0.1:{port}/api", yarl.URL(f"ws://127.0.0.1:{port}/")
    bare() if which == "bare" else main()
