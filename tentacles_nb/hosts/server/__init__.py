"""`tentacles-nb`: a Voilà application that runs the shipped pages in its own process."""
