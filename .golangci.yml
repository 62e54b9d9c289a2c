version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      locale: UK
      ignore-rules: [normalize, color, license]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: unused-parameter
        - name: indent-error-flow
        - name: var-naming
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
