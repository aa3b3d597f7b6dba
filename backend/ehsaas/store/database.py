"""Opening the database, at the current schema."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    Table,
    create_engine,
    delete,
    event,
    inspect,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DBAPIError

from ehsaas.core import Choices
from ehsaas.errors import EhsaasError
from ehsaas.store.private_files import private_folder
from ehsaas.store.settings import Settings

FORMAT = "0006"
ROWS_PER_WRITE = 250  # keeps each write short, since a webhook may be waiting behind it
_RESTORE = "Stop Ehsaas, and restore it from your backup (see docs/operators.md)."


def open_database(settings: Settings) -> Engine:
    home, url = private_folder(settings.folder), settings.database_url
    try:
        engine = _postgresql(url.get_secret_value()) if url else _sqlite(home / "ehsaas.sqlite3")
        if _format_of(engine) != FORMAT:
            with FileLock(home / "migration.lock"):
                _refuse_a_lost_database(engine, settings.models)
                migrate(engine)
    except ArgumentError:
        raise EhsaasError("DATABASE_URL must look like postgresql://user:password@host/name.") from None
    except DBAPIError as error:
        raise EhsaasError(describe(error)) from None
    return engine


def migrate(engine: Engine, to: str = FORMAT) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "ehsaas.store:migrations")
        if engine.name == "sqlite":
            # The driver would commit each CREATE alone, and a crash would leave half a schema.
            connection.exec_driver_sql("BEGIN")
        try:
            command.upgrade(config, to)
        except CommandError as error:
            raise EhsaasError(f"The database is from a newer Ehsaas ({error}). Upgrade this one.") from None


def describe(error: DBAPIError) -> str:
    cause, [file] = " ".join(str(error.orig).split()), getattr(error.orig, "__notes__", [None])[:1]
    if file is None:
        return (
            f"The database failed: {cause}. Check that it is running (DATABASE_URL) and its disk is not full."
        )
    if "malformed" in cause or "not a database" in cause:
        return f"The database {file} is damaged or cut short ({cause}). {_RESTORE}"
    return f"The database failed: {cause}. Check that {file} can be written, and that its disk is not full."


def rows_of(db: Engine, table: Table, project: str, *only: ColumnElement[bool]) -> Sequence[Any]:
    """A project's rows, in the order of their keys, without the column that names it."""
    columns = (column for column in table.c if column.name != "project")
    query = select(*columns).where(table.c.project == project, *only).order_by(*table.primary_key)
    with db.connect() as connection:
        return connection.execute(query).all()


def add_rows(connection: Connection, table: Table, project: str, rows: Sequence[Mapping[str, Any]]) -> None:
    """A row whose key is there already is left as it is."""
    if rows:
        connection.execute(
            insert_new(connection.engine, table), [{"project": project, **row} for row in rows]
        )


def delete_rows(connection: Connection, table: Table, project: str, *only: ColumnElement[bool]) -> None:
    connection.execute(delete(table).where(table.c.project == project, *only))


def choices_from(stored: Mapping[str, Sequence[str]]) -> Choices:
    return {name: tuple(labels) for name, labels in stored.items()}


def insert_new(engine: Engine, table: Table) -> Any:
    """An INSERT that leaves an existing row as it is."""
    return import_module(f"sqlalchemy.dialects.{engine.name}").insert(table).on_conflict_do_nothing()


def _format_of(engine: Engine) -> str | None:
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _refuse_a_lost_database(engine: Engine, models: Path) -> None:
    """Starting afresh would drop every hold and audit without a word."""
    if _format_of(engine) is None and any(models.glob("*/scores")):
        name = engine.url.database if engine.name == "sqlite" else "at DATABASE_URL"
        raise EhsaasError(
            f"The database {name} is empty, though {models} holds projects' models. Their pins, holds, "
            f"audits and batches were in it. {_RESTORE} To start without them, delete {models}."
        )


def _postgresql(url: str) -> Engine:
    scheme, _, rest = url.partition("://")
    try:
        address = make_url(f"postgresql+psycopg://{rest}" if scheme.startswith("postgres") else "")
    except ValueError as error:
        raise ArgumentError from error
    return create_engine(address, pool_pre_ping=True, hide_parameters=True)


def _sqlite(path: Path) -> Engine:
    path.touch(mode=0o600)  # it holds posts and our tokens
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": 30}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def let_readers_pass_the_writer(connection: Any, _: Any) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=NORMAL")

    @event.listens_for(engine, "handle_error")
    def name_the_file(context: Any) -> None:
        context.original_exception.add_note(str(path))

    return engine
