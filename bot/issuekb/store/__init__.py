"""The only code that knows the schema and the dump formats."""
