"""The only code that knows the schema."""
