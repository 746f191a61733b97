"""English's closed classes of words: the small ones that carry grammar."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = word_set(
    "the a an your our my some this these those any each every all both another its their his her"
)
OBJECTS = word_set("it them that everything em 'em")
PARTICLES = word_set("in up down out off on over back away together aside around through into onto")
PREPOSITIONS = PARTICLES | word_set(
    "to for with at from by of under inside between without along about across"
)
SUBORDINATORS = word_set(
    "if when once while after before until till unless as because since whenever whether"
)
RELATIVES = word_set("that what which who where how why like than")
CONJUNCTIONS = word_set("and or but so then nor")
SUBJECTS = word_set(
    "i we you he she they it i'm we're you're it's that's they're i've we've you've i'll we'll you'll"
)
AUXILIARIES = word_set(
    "is are was were be been being am has have had do does did will would can could should may might must "
    "not never don't doesn't didn't won't can't cannot isn't aren't wasn't shouldn't there's here's gonna"
)
ADVERBS = word_set(
    "just also then now first always really actually simply again still even finally basically usually"
)
_FILLERS = word_set(
    "here there very too more no me us one little bit well okay ok oh yes yeah next let's going nice good"
)
FUNCTION_WORDS = _FILLERS.union(
    DETERMINERS, OBJECTS, PREPOSITIONS, SUBORDINATORS, RELATIVES, CONJUNCTIONS, SUBJECTS, AUXILIARIES, ADVERBS
)


def bare(word: str) -> str:
    """A word in lower case, with straight apostrophes and without the punctuation around it."""
    return word.lower().replace("’", "'").strip('.,;:!?…"“”()[]-–—')
