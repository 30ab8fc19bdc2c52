"""What to tell a reporter: workarounds, fixes and verdicts."""
