"""Games that outlive a page, in SQLite."""
