"""Decides whether a stranger's comment is so plainly harmless that we may repeat it.

Every part must be recognised: each address, line of code, command and instruction. What is not, is refused.
"""
