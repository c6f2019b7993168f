"""The sentences and pages that several activities share, with a file for each subject."""
