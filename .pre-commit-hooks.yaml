# A schema may refer to any file, so the hooks look at the whole project, whatever is staged.
- id: samewise-generate
  name: samewise generate
  description: Brings generated packages up to date. The commit stops if that changed a file.
  entry: samewise generate
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
- id: samewise-check
  name: samewise generate --check
  description: Fails if a generated package is stale, and writes nothing.
  entry: samewise generate --check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
- id: samewise-diff
  name: samewise diff
  description: Fails on a schema change that breaks a reader, changes a decision or is unproven.
  entry: samewise diff
  args: [--against, HEAD]
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
