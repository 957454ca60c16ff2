"""Nothing here may reach the network, so each SDK's tracing and telemetry is off."""

import os

os.environ.update(
    OPENAI_AGENTS_DISABLE_TRACING="1",
    OTEL_SDK_DISABLED="true",
    PYDANTIC_AI_NO_BANNER="1",
)
