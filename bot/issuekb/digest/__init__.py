"""The weekly digest: the problems that most need an answer, those that grow fast, and the preview."""
