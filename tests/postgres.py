"""Throwaway databases on the server that TEST_POSTGRES_URL names."""

import os
import uuid
from contextlib import asynccontextmanager

import asyncpg
from sqlalchemy import make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def with_changed(url, **parts):
    return make_url(url).set(**parts).render_as_string(hide_password=False)


@asynccontextmanager
async def new_database():
    name, server = f"wfrp_test_{uuid.uuid4().hex}", await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield with_changed(POSTGRES, database=name)
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()
