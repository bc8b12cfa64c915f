"""Alembic's entry point. `bot.storage.migrate` hands over a connection that already holds the lock."""

from alembic import context

from bot.storage.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
