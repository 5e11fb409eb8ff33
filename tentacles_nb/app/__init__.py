"""The command line, and the Voilà and JupyterLab set-up behind it."""
