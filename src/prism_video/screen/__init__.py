"""Labels from text on screen: overlays that instruct, without logos, watermarks and the words on things."""

from prism_video.screen.labels import CARD, as_quotation, overlay_remark
from prism_video.screen.tracking import Overlay, find_overlays

__all__ = ["CARD", "Overlay", "as_quotation", "find_overlays", "overlay_remark"]
