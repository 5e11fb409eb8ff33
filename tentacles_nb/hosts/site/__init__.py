"""`tentacles-nb site`: the notebooks as a JupyterLite site, which any file host can serve."""
