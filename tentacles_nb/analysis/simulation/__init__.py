"""Many games of one setting, or of several on matching deals."""
