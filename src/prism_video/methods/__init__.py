"""Wiring: each method hands models and media to the subjects below it."""
