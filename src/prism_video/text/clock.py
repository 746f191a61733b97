"""Times as a player shows them."""


def clock(seconds: float) -> str:
    """65.7 is "1:05"; 3725 is "1:02:05"."""
    minutes, second = divmod(max(0, int(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
