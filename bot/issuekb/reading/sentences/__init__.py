"""The one reader of English: what each sentence of a comment says, and whether its writer means it."""
