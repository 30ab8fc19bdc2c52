"""The lines of a project's changelogs, release notes and upgrade guides that settle a report."""
