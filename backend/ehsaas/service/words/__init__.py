"""A project's own lexicon, which grows from its labels."""
