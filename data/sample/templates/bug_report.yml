name: Bug report
description: Something does not work as documented
labels: [bug]
body:
  - type: checkboxes
    attributes:
      label: Is there an existing issue for this?
      options:
        - label: I have searched the existing issues
          required: true
  - type: textarea
    attributes:
      label: Community Note
      value: |
        * Please vote on this issue by adding a 👍 reaction to help the maintainers prioritise it
        * Please do not leave "+1" or "any updates?" comments, which only add noise for those following along
  - type: input
    attributes:
      label: Terraform Version
  - type: input
    attributes:
      label: Nimbus Provider Version
  - type: input
    attributes:
      label: Affected Resource(s)
  - type: textarea
    attributes:
      label: Terraform Configuration
      render: hcl
  - type: textarea
    attributes:
      label: Error or Panic Output
      render: shell
  - type: textarea
    attributes:
      label: Expected Behaviour
  - type: textarea
    attributes:
      label: Actual Behaviour
  - type: textarea
    attributes:
      label: Steps to Reproduce
