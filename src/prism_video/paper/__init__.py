"""Stages 2 and 3 as the PRISM paper gives them, and its importance score."""
