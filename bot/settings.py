"""How the process is set up, from the environment or `.env`."""

from typing import Annotated, Self

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


class Environment(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///wfrp.db")
    log_level: str = Field(default="INFO", pattern=r"(?i)^(debug|info|warning|error)$")
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        ids = self.shard_ids
        if ids is not None and not (ids and len(set(ids)) == len(ids) and set(ids) <= set(range(self.shard_count))):
            raise ValueError(f"SHARD_IDS must be different numbers from 0 to {self.shard_count - 1}, below SHARD_COUNT")
        return self
