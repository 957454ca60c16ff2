"""eventsourcing's own test cases for a recorder, on both databases."""

from contextlib import closing
from uuid import uuid4

import pytest
from eventsourcing.tests import persistence

from turnlog.adapters.sql.opening import open_for_writing
from turnlog.adapters.sql.recorder import Recorder


class OurRecorder:
    @pytest.fixture(autouse=True)
    def database(self, request, tmp_path):
        target = tmp_path / "log.db"
        if self.on_postgres:
            target = request.getfixturevalue("postgres").new_log()
        with closing(open_for_writing(target)) as self._database:
            yield

    def create_recorder(self):
        return Recorder(self._database)

    def new_originator_id(self):
        return str(uuid4())


class ApplicationCases(OurRecorder):
    def test_insert_subscribe(self):
        self.optional_test_insert_subscribe()


class TestApplicationRecorderOnSqlite(ApplicationCases, persistence.ApplicationRecorderTestCase):
    on_postgres = False


class TestApplicationRecorderOnPostgres(ApplicationCases, persistence.ApplicationRecorderTestCase):
    on_postgres = True


class TestNonInterleavingOnSqlite(OurRecorder, persistence.NonInterleavingNotificationIDsBaseCase):
    on_postgres = False


class TestNonInterleavingOnPostgres(
    OurRecorder, persistence.NonInterleavingNotificationIDsBaseCase
):
    on_postgres = True
