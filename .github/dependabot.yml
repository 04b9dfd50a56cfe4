version: 2
updates:
  - package-ecosystem: github-actions
    directories: [/, /.github/actions/install]
    schedule:
      interval: monthly
    groups:
      actions:
        patterns: ["*"]
  - package-ecosystem: pip
    directory: /
    schedule:
      interval: monthly
    groups:
      python:
        patterns: ["*"]
