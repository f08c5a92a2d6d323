"""A setting means what the host wrote, or is an error."""

import sqlite3
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.hosting.config import HostSettings

SERVER = "DATABASE_URL=postgresql://ann:hunter2@127.0.0.1/untold"


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    for name in HostSettings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))


def settings(text):
    Path(".env").write_text(text, encoding="utf-8")
    return HostSettings()


def complaint(text):
    with pytest.raises(ValidationError) as raised:
        settings(text)
    return raised.value.errors()[0]["msg"]


def test_a_tilde_is_the_home_folder(tmp_path):
    url = settings("DATABASE_URL=sqlite:///~/untold.db").url
    assert Path(url.database) == tmp_path / "home" / "untold.db"


def test_the_example_file_can_be_added_to():
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    read = settings(f"\ufeff{example}\nDISCORD_TOKEN=a.b\nexport {SERVER} # ours\nOTHER='x'\n\n")
    assert read.url.password == "hunter2"
    assert read.discord_token.get_secret_value() == "a.b"


@pytest.mark.parametrize(
    "line",
    [
        'DATABASE_URL="sqlite:///hunter2.db',
        "DATABASE_URL='sqlite:///hunter2.db",
        'DATABASE_URL="sqlite:///hunter2.db" old',
        "DATABASE_URL sqlite:///hunter2.db",
        "DATABASE_URL: sqlite:///hunter2.db",
        "set DATABASE_URL=sqlite:///hunter2.db",
        "DATABASE_URL",
        "sqlite:///hunter2.db",
        "DATABSE_URL=sqlite:///hunter2.db",
        'OTHER="x\nDATABASE_URL=sqlite:///hunter2.db\nMORE=y"',
        "LOG_LEVEL=DEBUG",
        "LOG_LEVEL=",
    ],
)
def test_a_line_that_would_be_passed_over_is_named_but_not_shown(line):
    said = complaint(f"LOG_LEVEL=INFO\n\n{line}\n")
    assert "Line 3 of .env" in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("DATABASE_URL=sqlite://data/untold.db", "three slashes"),
        ("DATABASE_URL=sqlite://untold.db", "three slashes"),
        ("DATABASE_URL=sqlite:///file:x?mode=memory&uri=true", "no options"),
        (f"{SERVER}?sslmode=yes", "verify-full"),
        (f"{SERVER}?sslrootcert=missing.crt", "no such file"),
        (f"{SERVER}?sslmode=disable&channel_binding=require", "need sslmode"),
    ],
)
def test_a_wrong_address_is_explained(line, advice):
    assert advice in complaint(line)


def test_an_old_sqlite_is_explained(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "SQLite 3.35 or newer" in complaint("")


@pytest.mark.parametrize(
    ("options", "mode", "authority"),
    [
        ("sslmode=require", "require", None),
        ("sslmode=require&channel_binding=prefer", "require", None),
        ("sslmode=require&channel_binding=require", "verify-full", "system"),
        ("channel_binding=require&sslrootcert=ca.crt", "verify-full", "ca.crt"),
        ("sslrootcert=ca.crt", "verify-ca", "ca.crt"),
        ("sslmode=verify-full&sslrootcert=ca.crt", "verify-full", "ca.crt"),
    ],
)
def test_the_server_is_checked_at_least_as_strictly_as_asked(options, mode, authority):
    Path("ca.crt").touch()
    query = settings(f"{SERVER}?{options}").url.query
    assert (query["ssl"], query.get("sslrootcert")) == (mode, authority)
