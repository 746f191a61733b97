"""Numbered evidence, a plan that cites it, and the check between the two."""
