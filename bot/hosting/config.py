"""The host's settings, from the environment or `.env`. See `.env.example`."""

import re
from importlib.util import find_spec
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

ENV_FILE = ".env"
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
# By asyncpg's names. Hosting companies hand out libpq's.
_OPTIONS = {"sslmode": "ssl", "ssl": "ssl", "host": "host", "port": "port"}


def _url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise ValueError(
            "Write sqlite:///data/untold.db or postgresql://user:password@host/name"
        ) from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise ValueError("Name a file, or every character would be lost at the next restart")
        return url
    if find_spec("asyncpg") is None:
        raise ValueError('PostgreSQL needs an extra: pip install ".[postgres]"')
    if not url.query.keys() <= _OPTIONS.keys():
        raise ValueError(f"After the ?, it takes only these options: {', '.join(_OPTIONS)}")
    return url.set(query={_OPTIONS[name]: value for name, value in url.query.items()})


def _numbers(text: str | None) -> list[str] | None:
    return None if text is None else [each for each in re.split(r"[\s,;\[\]]+", text) if each]


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///data/untold.db")
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_numbers)] = None
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"],
        BeforeValidator(lambda text: text.strip().upper()),
    ] = "INFO"

    @property
    def url(self) -> URL:
        return _url(self.database_url.get_secret_value())

    @field_validator("database_url")
    @classmethod
    def _is_supported(cls, url: SecretStr) -> SecretStr:
        _url(url.get_secret_value())
        return url

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        ids = self.shard_ids
        if ids is not None and not (ids and all(0 <= n < (self.shard_count or 0) for n in ids)):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id is from 0 to one below it")
        return self
