"""Checklists, and presets that describe a kind of video."""

from prism_video.domains.checklist_file import listed_checklist, read_checklist
from prism_video.domains.domain import Domain, Item, load_domain, preset_names

__all__ = ["Domain", "Item", "listed_checklist", "load_domain", "preset_names", "read_checklist"]
