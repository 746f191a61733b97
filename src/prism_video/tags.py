"""What the reader says of each word. training/LABELS.md defines every role and mark."""

from enum import IntEnum

PAUSE = "|"  # stands among the words where the speaker falls silent


class Role(IntEnum):
    """What a word's sentence is for. These are the first columns of a word's tags, and add up to 1."""

    ACTION = 0
    WARNING = 1
    CHECK = 2
    TIP = 3
    NEED = 4
    GOAL = 5
    EXPLANATION = 6
    RECAP = 7
    MISTAKE = 8
    CHATTER = 9


class Tag(IntEnum):
    """The other columns, each a probability of its own."""

    ENDS = 10  # a sentence of the guide ends after this word
    COMMA = 11
    QUESTION = 12
    FILLER = 13
    SLIP = 14  # the speaker takes it back
    VERB = 15  # of a command
    INFLECTED = 16  # the same, but not yet in its base form
    TITLE = 17
    THING = 18  # it names something needed
    NEW_THING = 19  # and is the first word of that name
    NEW_STEP = 20
    DEPENDS = 21  # its sentence needs the one before
    MAIN = 22  # its sentence is the main action of its step
    GARBLED = 23  # it was misheard, or is left broken off
    SECRET = 24  # it is part of a password or a key


COLUMNS = len(Role) + len(Tag)
