"""Resources, attributes and plan changes."""
