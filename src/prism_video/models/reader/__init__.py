"""The reader: a word tagger of our own on a public encoder. training/ rebuilds its weights."""
