"""Throwaway databases on the server that TEST_POSTGRES_URL names."""

import os
import uuid
from contextlib import asynccontextmanager

import psycopg
from sqlalchemy import make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def with_changed(url, **parts):
    return make_url(url).set(**parts).render_as_string(hide_password=False)


@asynccontextmanager
async def new_database():
    name = f"wfrp_test_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield with_changed(POSTGRES, database=name)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
