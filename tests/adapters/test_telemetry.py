"""What OpenTelemetry is told. A provider is set once for a process, so each test has its own."""

import asyncio
import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import patch

import pytest
import trio

import turnlog
from tests.hosts.staging import commits_held, wait_until
from tests.processes import HostProcess
from tests.support import assistant, user

pytest.importorskip("opentelemetry.sdk", reason="needs OpenTelemetry's SDK")

from opentelemetry import metrics, trace
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

TEXT = "private words"


def observed(work, *arguments):
    with HostProcess(observe, work, arguments) as host:
        return host.result()


def observe(_, work, arguments):
    """Gives each span as (name, its parent's name, attributes), the metrics, and all as text."""
    os.environ.pop("OTEL_SDK_DISABLED", None)  # The frameworks' tests set it.
    exporter, reader, provider = InMemorySpanExporter(), InMemoryMetricReader(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    trace.set_tracer_provider(provider)
    metrics.set_meter_provider(MeterProvider([reader]))
    with provider.get_tracer("app").start_as_current_span("request"):
        work(*arguments)
    finished, measured = exporter.get_finished_spans(), reader.get_metrics_data()
    names = {span.context.span_id: span.name for span in finished}
    spans = [(s.name, s.parent and names[s.parent.span_id], dict(s.attributes)) for s in finished]
    [scope] = measured.resource_metrics[0].scope_metrics
    points = {metric.name: metric.data.data_points[0] for metric in scope.metrics}
    values = {name: getattr(p, "value", None) or getattr(p, "sum", 0) for name, p in points.items()}
    return spans, values, measured.to_json() + "".join(span.to_json() for span in finished)


def one_turn(way):
    async def main():
        async with turnlog.open(":memory:") as log:
            await log.create_session("s")
            async with log.turn("s", "t", user(TEXT)):
                await log.append("s", [assistant(TEXT)], turn_id="t")

    if way == "trio":
        trio.run(main)
    elif way == "asyncio":
        asyncio.run(main())
    else:
        with turnlog.open_blocking(":memory:") as log:
            log.create_session("s")
            with log.turn("s", "t", user(TEXT)):
                log.append("s", [assistant(TEXT)], turn_id="t")


@pytest.mark.parametrize("way", ["trio", "asyncio", "blocking"])
def test_a_turn_and_its_commands_are_spans_under_the_callers_own(way):
    spans, _, _ = observed(one_turn, way)
    of_session = [span for span in spans if span[2].get("gen_ai.conversation.id") == "s"]
    assert [(name, parent) for name, parent, _ in of_session] == [
        ("turnlog.create_session", "request"),
        ("turnlog.admit_turn", "turnlog.turn"),
        ("turnlog.append", "turnlog.turn"),
        ("turnlog.finish_turn", "turnlog.turn"),
        ("turnlog.turn", "request"),
    ]
    assert of_session[-1][2]["turnlog.turn.id"] == "t"


def fail_with_text():
    with turnlog.open_blocking(":memory:") as log:
        log.create_session("s", title=TEXT, metadata={TEXT: TEXT})
        with suppress(KeyError), log.turn("s", "t", user(TEXT)):
            log.think("s", TEXT, agent="a")
            with suppress(turnlog.Busy):
                log.admit_turn("s", "other", user(TEXT))
            with suppress(turnlog.InvalidInput):
                log.append(user(TEXT), [{TEXT: float("nan")}])
            raise KeyError(TEXT)


def test_a_failure_is_named_by_its_kind_and_no_text_leaves_the_log():
    spans, _, everything = observed(fail_with_text)
    errors = {name: attributes.get("error.type") for name, _, attributes in spans}
    assert (errors["turnlog.admit_turn"], errors["turnlog.turn"]) == ("busy", "KeyError")
    assert TEXT not in everything


def lose_a_client(folder):
    async def response(log):
        async with log.turn("s", "t", user(TEXT)):
            yield

    async def main():
        async with turnlog.open(":memory:") as log:
            await log.create_session("s")
            body = response(log)
            await asyncio.ensure_future(anext(body))
            await body.aclose()
            await log.register_workspace(folder)
            await log.reserve_creation("operation", folder)
            await log.recover()

    with patch.object(logging.Logger, "handle") as logged:
        asyncio.run(main())
    assert not logged.called


def test_another_task_may_close_a_turn_and_only_a_session_is_called_a_conversation(tmp_path):
    spans, _, _ = observed(lose_a_client, str(tmp_path))
    assert [span[:2] for span in spans if span[0] == "turnlog.turn"] == [
        ("turnlog.turn", "request")
    ]
    assert spans[-4:-1] == [
        (f"turnlog.{name}", "request", {})
        for name in ("register_workspace", "reserve_creation", "recover")
    ]


def take_turns_on_two_hosts(path):
    with turnlog.open_blocking(path) as one, turnlog.open_blocking(path) as other:
        one.create_session("s")
        for log in (one, other) * 3:
            log.append("s", [user(TEXT)])


def test_commits_groups_and_conflicts_are_measured(postgres):
    _, values, _ = observed(take_turns_on_two_hosts, postgres.new_log())
    assert values["turnlog.commit.duration"] > 0
    assert values["turnlog.commit.group_size"] >= 7
    assert values["turnlog.commit.conflicts"] >= 1


def count_behind_a_stalled_commit(_, path):
    os.environ.pop("OTEL_SDK_DISABLED", None)
    metrics.set_meter_provider(MeterProvider([reader := InMemoryMetricReader()]))

    def waiting():
        [scope] = reader.get_metrics_data().resource_metrics[0].scope_metrics
        [metric] = [each for each in scope.metrics if each.name == "turnlog.commands.waiting"]
        return metric.data.data_points[0].value

    with turnlog.open_blocking(path) as log, ThreadPoolExecutor(3) as pool:
        log.create_session("s")
        log.append("s", [user(TEXT)])
        with commits_held(path):
            for sent in (1, 2, 3):
                pool.submit(log.append, "s", [user(TEXT)])
                wait_until(lambda sent=sent: waiting() >= sent)
            stalled = waiting()
        pool.shutdown()
        return stalled, waiting()


def test_commands_behind_a_stalled_commit_count_as_waiting(tmp_path):
    with HostProcess(count_behind_a_stalled_commit, str(tmp_path / "log.db")) as host:
        assert host.result() == (3, 0)


def test_a_program_that_does_not_use_opentelemetry_never_loads_it():
    program = (
        "import sys, turnlog\n"
        "with turnlog.open_blocking(':memory:') as log:\n"
        "    log.create_session('s')\n"
        "    with log.turn('s', 't', {}): pass\n"
        "print([name for name in sys.modules if name.startswith('opentelemetry')])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
