"""Every bot against every other."""
