rules:
  unpinned-uses:
    config:
      policies:
        "*": hash-pin
        # A placeholder, which `issuekb init --action-ref` replaces.
        YOUR_ORG/issuekb: ref-pin
