"""The host's settings, from the environment or `.env`. See `.env.example`."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.db import sqlite
from bot.db.database import Unusable, is_sqlite

ENV_FILE = ".env"
_ENCODING = "utf-8-sig"
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_OPTIONS = ("sslmode", "ssl", "sslrootcert", "channel_binding", "host", "port")
_CHOICES = {
    "ssl": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
}


def _url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except ArgumentError, KeyError, ValueError:
        raise ValueError(
            "Write sqlite:///data/untold.db or postgresql://user:password@host/name"
        ) from None
    return _sqlite_url(url) if is_sqlite(url) else _postgres_url(url)


def _sqlite_url(url: URL) -> URL:
    if url.host or url.port or url.username:
        raise ValueError(
            "Write three slashes before a path from this directory, as in sqlite:///data/untold.db,"
            " or four before a path from the root"
        )
    if url.database in (None, "", ":memory:"):
        raise ValueError("Name a file, or every character would be lost at the next restart")
    if url.query:
        raise ValueError("SQLite takes no options. Remove the ? and what follows it")
    try:
        sqlite.require_recent_version()
    except Unusable as error:
        raise ValueError(str(error)) from None
    return url.set(database=_at_home(url.database or ""))


def _at_home(path: str) -> str:
    try:
        return str(Path(path).expanduser())
    except RuntimeError:
        raise ValueError("There is no such home folder. Write the whole path, with no ~") from None


def _postgres_url(url: URL) -> URL:
    if find_spec("asyncpg") is None:
        raise ValueError('PostgreSQL needs an extra: pip install ".[postgres]"')
    if not url.query.keys() <= set(_OPTIONS):
        raise ValueError(f"After the ?, it takes only these options: {', '.join(_OPTIONS)}")
    # Hosting companies hand out libpq's name, and asyncpg has its own.
    options = {name.replace("sslmode", "ssl"): value for name, value in url.query.items()}
    for name, choices in _CHOICES.items():
        if options.get(name, choices[0]) not in choices:
            raise ValueError(f"Give {name} once, as one of: {', '.join(choices)}")
    # asyncpg cannot bind channels. Checking the certificate and the name also stops an impostor.
    if options.pop("channel_binding", None) == "require":
        options.setdefault("sslrootcert", "system")
        least = "verify-full"
    else:
        least = "verify-full" if options.get("sslrootcert") == "system" else "verify-ca"
    if authority := options.get("sslrootcert"):
        if options.get("ssl") == "disable":
            raise ValueError("sslrootcert and channel_binding=require need sslmode to be on")
        options["ssl"] = max(options.get("ssl", least), least, key=_CHOICES["ssl"].index)
        options["sslrootcert"] = file = _at_home(str(authority))
        if file != "system" and not Path(file).is_file():
            raise ValueError(f"sslrootcert names {file}, and there is no such file")
    return url.set(query=options)


def _require_readable(file: Path, settings: Collection[str]) -> None:
    """python-dotenv skips what it cannot read, which would leave the default in its place."""
    seen: dict[str, str] = {}
    for line in parse_stream(StringIO(file.read_text(_ENCODING) if file.is_file() else "")):
        name = (line.key or "").lower()
        text = line.original.string
        # Never the line itself, which may hold a password.
        number = line.original.line + text[: -len(text.lstrip())].count("\n")
        where = f"Line {number} of {ENV_FILE}"
        # A quote left open runs on to the next one, and swallows the settings between.
        if line.error or (name and (line.value is None or "\n" in text.strip())):
            raise ValueError(f"{where} cannot be read. Write NAME=value, and close every quote")
        if name in settings:
            if line.value and seen.setdefault(name, line.value) != line.value:
                raise ValueError(f"{where} sets {name.upper()} a second time. Keep only one")
            if not line.value and name in seen:
                raise ValueError(f"{where} empties {name.upper()} again. Keep only one")
        elif meant := get_close_matches(name, settings, n=1, cutoff=0.85):
            raise ValueError(f"{where} names no setting. The nearest is {meant[0].upper()}")


def _numbers(text: str | None) -> list[str] | None:
    return None if text is None else [each for each in re.split(r"[\s,;\[\]]+", text) if each]


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding=_ENCODING, env_ignore_empty=True, extra="ignore"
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

    @model_validator(mode="before")
    @classmethod
    def _file_was_read_whole(cls, values: object) -> object:
        _require_readable(Path(ENV_FILE), cls.model_fields)
        return values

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
