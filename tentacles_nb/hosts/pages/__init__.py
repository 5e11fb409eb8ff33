"""A notebook as a page of the app, whichever host shows it."""
