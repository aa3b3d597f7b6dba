"""Sizes past which input is refused. Each is well above real use."""

MAX_REQUEST_BYTES = 64 * 1024 * 1024
MAX_TEXT_CHARACTERS = 20_000
MAX_BATCH_TASKS = 50_000
MAX_LABELS = 100
