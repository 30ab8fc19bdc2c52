"""Makes the files in bot/issuekb/models/. It is not part of the wheel."""

import issuekb  # noqa: F401  # switches telemetry off before a script imports onnxruntime
