"""`tentacles-nb site`: the app's pages for any file host, with Python in the visitor's browser."""
