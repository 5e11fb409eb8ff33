"""What carries the pages to a browser: Voilà, our own server, JupyterLab and a static site."""
