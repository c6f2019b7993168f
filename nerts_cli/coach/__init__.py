"""Plans, their values, the reasons for them, and review."""
