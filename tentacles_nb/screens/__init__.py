"""Screens, the sessions that show them to a browser, and the HTML that they are drawn in."""
