"""The optional judge: a language model that chooses among candidates, and writes nothing."""
