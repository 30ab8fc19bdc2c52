"""The version of the index. It stands alone, so that checking it imports nothing slow."""

VERSION = "6"
"""Change it whenever a thread would be read differently: stored threads are then read again."""
