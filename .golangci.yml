version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - dupl
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - lll
    - modernize
    - nilnesserr
    - predeclared
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    modernize:
      disable: [stringsbuilder] # only help and messages are joined, where += reads best
  exclusions:
    rules:
      # Nothing can be done when letting go of something fails.
      - linters: [errcheck]
        source: '^\s*defer '
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
