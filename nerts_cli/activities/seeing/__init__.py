"""`nerts puzzle spot`, `flip` and `watch`. One activity runs all of `training/seeing/drills/`."""
