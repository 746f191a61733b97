"""Guide folders on disk: where they go, and how they are written without losing anything."""

from prism_video.store.naming import guide_directory
from prism_video.store.reading import find_guides, load_for_readers, load_guide
from prism_video.store.saving import save_guide, update_guide

__all__ = ["find_guides", "guide_directory", "load_for_readers", "load_guide", "save_guide", "update_guide"]
