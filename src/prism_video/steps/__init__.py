"""From remarks to timed, illustrated steps."""
