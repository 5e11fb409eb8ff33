"""The Python process behind a page: starting it quickly, and talking to it."""
