"""A tournament's page: one file to project, which can replay every game."""
