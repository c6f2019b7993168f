"""The manual. It is a package so that `nerts learn strategy` can read the guide."""
