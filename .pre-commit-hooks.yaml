# Both hooks need akin on the PATH. docs/engineers.md describes them.
- id: akin
  name: akin
  description: Refuses a commit that adds a copy of some code.
  entry: akin clones . --tracked-only --since HEAD
  args: [--fail-on, new]
  language: system
  pass_filenames: false
  types: [text]
- id: akin-baseline
  name: akin
  description: Refuses clones that the baseline does not know.
  entry: akin clones . --tracked-only --fail-on new
  args: [--baseline, .akin-baseline.jsonl]
  language: system
  pass_filenames: false
  types: [text]
