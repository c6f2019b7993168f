"""The three seeing drills, as one activity: `drill`, with its `words` and its `results`."""
