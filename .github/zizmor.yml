rules:
  unpinned-uses:
    config:
      policies:
        # GitHub's own actions are named by tag: no commit hash has been checked against the live service.
        actions/*: ref-pin
        # A placeholder, which `issuekb init --action-ref` replaces.
        YOUR_ORG/issuekb: ref-pin
