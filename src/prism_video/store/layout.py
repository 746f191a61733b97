"""The names inside a guide's folder. `summary.json` and its pictures are enough to read a guide."""

SUMMARY = "summary.json"
MARKDOWN = "summary.md"
PAGE = "index.html"

PRIVATE = ".prism"
BASELINE = f"{PRIVATE}/generated.json"  # the guide before any edit; what differs from it is the user's
LEDGER = f"{PRIVATE}/written.json"  # digests of the files we wrote; any other file is the user's
STAGING = f"{PRIVATE}/staging"
LOCK = f"{PRIVATE}/lock"

OUTPUT_LOCK = ".prism.lock"  # beside the guide folders; held to name or create one
