"""Asking a generative model for words, and checking what it writes."""
