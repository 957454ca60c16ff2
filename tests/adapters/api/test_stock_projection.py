"""eventsourcing's own projection runner, following a log."""

from eventsourcing.popo import POPOTrackingRecorder
from eventsourcing.projection import Projection, ProjectionRunner

import turnlog
from tests.support import user
from turnlog.adapters.frameworks.eventsourcing import LogApplication


class Questions(Projection):
    topics = ("RootTurnAdmitted",)

    def process_event(self, event, tracking):
        vars(self.view).setdefault("asked", []).append(event.body["content"])
        self.view.insert_tracking(tracking)


def test_a_stock_projection_catches_up_and_then_follows(target):
    kinds = {"projection_class": Questions, "view_class": POPOTrackingRecorder}
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        with log.turn("s", "t1", user("before")):
            pass
        env = {"TURNLOG_TARGET": target}
        with ProjectionRunner(application_class=LogApplication, env=env, **kinds) as runner:
            log.admit_turn("s", "t2", user("after"))
            runner.wait(log.read.position(), timeout=20)
            assert runner.projection.view.asked == ["before", "after"]
            assert [each.id for each in runner.app.notification_log.select(2, 2)] == [2, 3]
