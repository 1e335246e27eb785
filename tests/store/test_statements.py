"""A statement that is given straight to the driver stores and reads just as SQLAlchemy does."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import create_engine, select
from sqlmodel import SQLModel

from referee.store.statements import Statement
from referee.store.tables import Outbox

OUTBOX = Outbox.__table__
NOON = datetime(2027, 7, 1, 12, tzinfo=ZoneInfo("Europe/London"))
LEAST = {"queued": NOON, "address": "a@x.test", "subject": "'; --", "message_id": "<1@x>"}


@pytest.mark.parametrize(
    "more",
    [{"body": ""}, {"body": "é" * 9000, "retry": NOON, "retired": True, "idle": 3, "post": None}],
)
def test_types_and_defaults_are_the_same_either_way(more):
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        SQLModel.metadata.create_all(connection)
        connection.execute(OUTBOX.insert(), LEAST | more)
        stored = connection.exec_driver_sql("SELECT * FROM outbox").all()
        connection.execute(OUTBOX.delete())
        assert Statement(OUTBOX.insert()).run(connection, LEAST | more) == 1
        assert connection.exec_driver_sql("SELECT * FROM outbox").all() == stored
        (row,) = Statement(select(OUTBOX)).rows(connection, {})
        assert repr(tuple(row)) == repr(tuple(connection.execute(select(OUTBOX)).one()))
        assert (row.queued, row.body) == (NOON, more["body"])
    engine.dispose()
