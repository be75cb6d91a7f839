# Both hooks run the surebound that is on the PATH, since building one takes minutes.
- id: surebound-check
  name: surebound check
  description: Check that each item of the changed proofs is certified.
  entry: surebound check
  language: system
  files: \.bound$

# A report also depends on used files and on data, and a deleted proof leaves an orphan. So this looks at every proof.
- id: surebound-snapshot
  name: surebound snapshot
  description: Check that each proof's snapshot is up to date.
  entry: surebound snapshot
  args: [.]
  language: system
  pass_filenames: false
  always_run: true
