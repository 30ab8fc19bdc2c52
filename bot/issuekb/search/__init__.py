"""From what someone typed or piped to results."""
