"""Compare a video with a checklist: which items it shows, when, and in what order."""

from prism_video.checklist.findings import check

__all__ = ["check"]
