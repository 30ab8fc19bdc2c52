"""The use cases. The command line and the Python API both call these, and add nothing to them."""
