"""Games that outlive a page: the SQLite store, and the play page that sits on it."""
